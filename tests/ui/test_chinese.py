"""No screen is half English, and no data changes with the language."""

import re
from contextlib import closing

import pytest
from rich.cells import cell_len

from monitor.i18n import speaking
from monitor.text.sentences import Sentence
from monitor.ui.dashboard.app import Dashboard
from monitor.ui.dashboard.reader import Reader
from tests.ui.test_keys import Viewer

# Commands and options, addresses, the names of keys and methods, and the publishers of this newsroom
NOT_PROSE = re.compile(
    r"`.*?`|--\w+|https?:\S+|\b(monitor|Outlet|some|keywords|som|NMI|LWDI|AL|UTC|OR|NOT|title|source|section"
    r"|lang|esc|Esc|Enter|Tab|PgUp|PgDn|Home|End)\b"
)
READING = [
    "topics", "topic 1", "stories", "digest --since 1d", "search 渡輪", "trend 渡輪", "alerts", "sections",
    "status", "starred", "corrections", "themes", "themes --absorbed", "snapshots",
]  # fmt: skip


def english_in(text):
    return re.findall("[A-Za-z]{2,}", NOT_PROSE.sub("", text))


@pytest.fixture(autouse=True)
def stocked(news, monitor):
    ferry = news.topic("渡輪擱淺", 3, alert="rising")
    news.snapshot({"渡輪": ferry, "颱風": news.topic("颱風登陸", 12, hours_old=20)})
    news.feed("港報", failures=3, error=Sentence("empty"))
    monitor.star(ferry, "問港務局")


@pytest.mark.parametrize("command", [*READING, "why 1", "alerts review", "dashboard --once", "topic 99"])
def test_a_command_that_reads_says_nothing_in_english(cli, monkeypatch, command):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    said = cli(*command.split()).output
    assert said and english_in(said) == []


@pytest.mark.parametrize("output_format", ["jsonl", "csv"])
@pytest.mark.parametrize("command", READING)
def test_data_is_the_same_in_every_language(cli, tmp_path, command, output_format):
    english = cli(*command.split(), "--format", output_format).stdout
    (tmp_path / "feeds.yaml").write_text("language: zh-Hant")
    assert cli(*command.split(), "--format", output_format).stdout == english


def test_a_record_has_one_json_form(monitor):
    def forms():
        records = *monitor.alerts(), *monitor.feeds(), *monitor.topics(), monitor.status()
        return [record.to_json() for record in records]

    english = forms()
    with speaking("zh-Hans"):
        assert forms() == english


def test_columns_line_up_and_hold_their_words(cli, tmp_path, monkeypatch):
    (tmp_path / "feeds.yaml").write_text("language: zh-Hant")
    monkeypatch.setenv("COLUMNS", "80")
    heading, row = cli("topics").stdout.splitlines()[-2:]
    assert "19小時" in row and "…" not in heading + row
    for name, value in ("距今", "19小時"), ("媒體", " 12"):
        assert cell_len(heading[: heading.index(name)] + name) == cell_len(row[: row.index(value)] + value)


async def test_every_screen_of_the_dashboard_is_chinese(db_path):
    walk = [
        ("1", "渡輪擱淺"), ("enter", "時間軸"), ("2", "升溫"), ("3", "回應是空的"), ("4", "輪廓係數"),
        ("enter", "取樣器"), ("5", "所屬主題"), ("6", "已收藏話題 1"), ("7", "本週沒有命中"), ("p", "照常"),
        ("question_mark", "按鍵與標記"), ("1", "持續"), ("f", "已追蹤話題"), ("slash", "輸入關鍵字"),
    ]  # fmt: skip
    with speaking("zh-Hant"), closing(Reader(db_path)) as source:
        async with Dashboard(source).run_test(size=(140, 40)) as pilot:
            viewer = Viewer(pilot)
            for key, words in walk:
                await viewer.press(key)
                await viewer.sees(words)
                assert english_in(viewer.text) == [], key
