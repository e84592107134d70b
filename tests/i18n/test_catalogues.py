"""`make catalogues` mends what these find, and then says how many messages are left to translate."""

import re
from datetime import datetime
from string import Formatter
from typing import get_args

import pytest

from monitor.i18n import _, ngettext, pgettext, speaking
from monitor.i18n.extraction import PACKAGE, TRANSLATED, marked_text, read_catalogue
from monitor.item import SectionName
from monitor.records.news import DeliveryState, Kind, Standing
from monitor.records.sections import Amount
from monitor.records.status import ChannelCondition, FeedCondition
from monitor.text.script import simplified
from monitor.text.wording import LABELS, counted
from monitor.ui.cli import COMMANDS

# Words that give away a text that was only converted from the other script
FOREIGN = {
    "zh-Hans": "网路 资料库 伺服器 设定档 推播 讯息 连结 搜寻 程式 预设 报导 连线 萤幕 登入 「",
    "zh-Hant": "網絡 數據 服務器 配置 推送 信息 鏈接 搜索 程序 默認 報道 連接 屏幕 登錄 渠道 文件 用戶 “",
}
TYPED = re.compile(rf"monitor (?:{'|'.join(COMMANDS)})\b|--[a-z]+|`[a-z_.]+`")


class Anything:
    """A value that fits every placeholder."""

    def __getattr__(self, name):
        return getattr(datetime(2026, 1, 6), name)

    def __format__(self, spec):
        return "1"


@pytest.fixture(scope="module")
def marked():
    return {(message.context, message.id) for message in marked_text() if message.id}


def messages(language):
    """Each with its English and its translation."""
    for message in read_catalogue(language):
        if message.pluralizable:
            yield message, message.id[0], message.string[0]
        elif message.id:
            yield message, message.id, message.string


def placeholders(text):
    return {name.partition(".")[0] for _text, name, *_rest in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", TRANSLATED)
def test_all_marked_text_is_translated_and_nothing_else(marked, language):
    done = {(each.context, each.id) for each, _english, text in messages(language) if text and not each.fuzzy}
    assert marked - done == set()
    assert {(each.context, each.id) for each, *_texts in messages(language)} - marked == set()
    assert not read_catalogue(language).obsolete


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_is_found_and_keeps_its_placeholders_and_commands(language):
    for message, english, text in messages(language):
        assert placeholders(text) == placeholders(english), english
        commands = TYPED.findall(english)
        assert all(command in text for command in commands), english
        values = dict.fromkeys(placeholders(text), Anything())
        with speaking(language):
            if message.pluralizable:
                values["n"] = 2
                shown = ngettext(*message.id, 2, **{name: values[name] for name in values.keys() - {"n"}})
            else:
                shown = (
                    pgettext(message.context, english, **values) if message.context else _(english, **values)
                )
        assert "{" not in shown and re.sub(r"\{.*", "", text) in shown


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_catalogue_keeps_to_its_own_usage(language):
    texts = [text for *_english, text in messages(language)]
    assert [text for text in texts if any(word in text for word in FOREIGN[language].split())] == []
    if language == "zh-Hans":
        assert [text for text in texts if simplified(text) != text] == []
    else:
        "".join(re.findall("[一-鿿]", "".join(texts))).encode("big5")  # which lacks the Simplified forms


@pytest.mark.parametrize(
    ("group", "codes"),
    [
        ("section", SectionName), ("standing", Standing), ("kind", Kind), ("outcome", DeliveryState),
        ("amount", Amount), ("state", FeedCondition), ("state", ChannelCondition),
    ],
)  # fmt: skip
def test_every_code_has_a_label(group, codes):
    assert set(get_args(codes)) <= set(LABELS[group])


def test_every_noun_that_is_counted_is_known():
    files = (file for file in PACKAGE.rglob("*") if file.suffix in (".py", ".html", ".md", ".xml"))
    call = re.compile(r"""\bcounted\((?:[^"'\n]*, )?["']([a-z ]+)["']\)""")
    nouns = {noun for file in files for noun in call.findall(file.read_text(encoding="utf-8"))}
    assert len(nouns) > 5 and all(counted(1, noun) == f"1 {noun}" for noun in nouns)
