import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from jinja2 import Environment
from markupsafe import Markup

from monitor.api.language import interface_language
from monitor.errors import MonitorError
from monitor.i18n import speaking
from monitor.i18n.locales import LANGUAGES, chosen_language
from monitor.i18n.templates import install_translations
from monitor.text.wording import counted

TOPICS = ["2 topics", "2 个话题", "2 個話題"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh-Hans"),
        ({"LANG": "zh_SG.GBK"}, "zh-Hans"),
        ({"LANG": "zh"}, "zh-Hans"),
        ({"LANG": "zh-Hans-HK"}, "zh-Hans"),
        ({"LANG": "zh_TW.Big5"}, "zh-Hant"),
        ({"LANG": "zh_HK"}, "zh-Hant"),
        ({"LANG": "zh-Hant"}, "zh-Hant"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "zh_TW", "LC_MESSAGES": "en_US"}, "en"),
        ({"LANG": "zh_TW", "LC_ALL": "C.UTF-8", "LC_MESSAGES": "zh_TW"}, "en"),
        ({"LANG": "zh_TW", "LC_ALL": "", "LANGUAGE": ""}, "zh-Hant"),
        ({"LC_ALL": "en_US", "LANGUAGE": "fr:zh_TW:en"}, "zh-Hant"),
        ({"LANG": "zh_TW", "LANGUAGE": "en_GB:zh_TW"}, "en"),
    ],
)
def test_the_locale_chooses(monkeypatch, variables, language):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen_language() == language


@pytest.mark.parametrize(
    ("config", "language"),
    [
        (None, "zh-Hans"),
        ("# language: en\nfeeds: []", "zh-Hans"),
        ("language:\n", "zh-Hans"),
        ("alerts:\n  channels:\n  - name: desk\n    language: en\n", "zh-Hans"),
        ("feeds: []\r\nlanguage: en\r\n", "en"),
        ("\ufefflanguage: 'zh_TW'  # ours", "zh-Hant"),
        ("language:\n  zh-Hant", "zh-Hant"),
        ("language: ${OURS}", "zh-Hant"),
        ('{"feeds": [], "language": "zh-Hant"}', "zh-Hant"),
    ],
)
def test_the_config_outranks_the_locale(monkeypatch, tmp_path, config, language):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    monkeypatch.setenv("OURS", "zh-HK")
    if config:
        (tmp_path / "feeds.yaml").write_bytes(config.encode())
    assert interface_language(tmp_path / "feeds.yaml") == language


def test_an_unknown_language_is_refused(tmp_path):
    (tmp_path / "feeds.yaml").write_text("language: chinese")
    with pytest.raises(MonitorError, match="`language` is en, zh-Hans"):
        interface_language(tmp_path / "feeds.yaml")


def test_each_thread_keeps_its_language():
    all_speaking = Barrier(len(LANGUAGES))

    def say(language):
        with speaking(language):
            all_speaking.wait()
            said = counted(2, "topic")
            all_speaking.wait()
        return said

    with ThreadPoolExecutor(len(LANGUAGES)) as pool:
        assert list(pool.map(say, LANGUAGES)) == TOPICS


def test_each_task_keeps_its_language():
    async def say(language):
        with speaking(language):
            await asyncio.sleep(0)
            return await asyncio.to_thread(counted, 2, "topic")

    async def together():
        return await asyncio.gather(*map(say, LANGUAGES))

    assert asyncio.run(together()) == TOPICS


@pytest.mark.parametrize(
    ("name", "html"), [("<b>{x}", "&lt;b&gt;{x}"), (Markup("<b>Ferry</b>"), "<b>Ferry</b>")]
)
def test_a_template_escapes_values_but_for_markup(name, html):
    environment = Environment(autoescape=True)
    install_translations(environment)
    page = environment.from_string(
        '{{ language() }} {{ _("Part of story {story}: {name}", story=7, name=name) }}'
    )
    assert page.render(name=name) == f"en Part of story 7: {html}"
    with speaking("zh-Hant"):
        assert page.render(name=name) == f"zh-Hant 屬於事件 7：{html}"
