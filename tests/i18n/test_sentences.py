import ast
import inspect
import json
import pickle
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from string import Formatter

import pytest

from monitor import Monitor
from monitor.alerts.channel_health import given_up_alert
from monitor.alerts.digest import described
from monitor.alerts.settings import AlertSettings, Channel
from monitor.config import Config
from monitor.delivery.sender import Sender
from monitor.i18n import speaking
from monitor.i18n.extraction import PACKAGE
from monitor.records.news import DigestLine
from monitor.store.alerts import alert_by_id, insert_alert
from monitor.store.database import writing
from monitor.store.outbox import channel_health
from monitor.text.sentences import WORDINGS, Sentence, from_column, to_column
from tests.delivery.pushes import delivery, queue, sender
from tests.delivery.receivers import Hook
from tests.items import START
from tests.store.format_1.newsroom import FOLDER

SPREAD = Sentence("spread", publishers=4, seconds=2100)


def test_the_code_makes_every_sentence_and_with_the_values_that_it_takes():
    made = {
        (node.args[0].value, frozenset(keyword.arg for keyword in node.keywords))
        for file in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Sentence"
        if isinstance(node.args[0], ast.Constant)
    }

    def takes(wording):
        if callable(wording):
            return inspect.signature(wording).parameters
        return [name for _, name, _, _ in Formatter().parse(wording) if name]

    assert made == {(code, frozenset(takes(wording))) for code, wording in WORDINGS.items()}


@pytest.mark.parametrize(
    "copy", [lambda s: from_column(to_column(s)), lambda s: pickle.loads(pickle.dumps(s))]
)
def test_it_is_english_as_data_and_shown_in_the_current_language(copy):
    with speaking("zh-Hans"):
        reason = copy(Sentence("clauses", parts=(SPREAD, 'a server\'s {"words"}')))
    with speaking("zh-Hant"):
        assert json.loads(json.dumps(reason)) == '4 publishers in 35 minutes; a server\'s {"words"}'
        assert str(reason) == f"{reason}" == '35 分鐘內 4 家媒體報導；a server\'s {"words"}'


def test_each_channel_has_its_language_and_the_same_data(db, db_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    with Hook() as first, Hook() as second, Hook() as third:
        hooks = {None: first, "zh_TW": second, "en": third}
        channels = tuple(
            Channel(f"to {tag}", webhook=hook.address, language=tag) for tag, hook in hooks.items()
        )
        queue(db, *channels, summary=SPREAD)
        settings = AlertSettings(channels=channels, timezone="UTC")
        running = Sender(db_path, Config(alerts=settings, language="zh-Hans"), lambda: START)
        running.start()
        running.stop()
    payloads = [hook.requests[0].json for hook in hooks.values()]
    assert [payload.pop("text").splitlines()[1:3] for payload in payloads] == [
        ["35 分钟内 4 家媒体报道", "首发：Harbour Post"],
        ["35 分鐘內 4 家媒體報導", "最先報導：Harbour Post"],
        ["4 publishers in 35 minutes", "First: Harbour Post"],
    ]
    assert payloads[0] == payloads[1] == payloads[2]


def test_a_digest_follows_the_locale(db, db_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_HK")
    lines = [
        DigestLine("biggest", "颱風登陸", 1, 9, None),
        DigestLine("watch", "台積電擴廠", 2, 1, None, "晶片"),
    ]
    title, evidence = described(lines)
    with Hook() as hook:
        channel = Channel("desk", webhook=hook.address)
        queue(db, channel, title=title, kind="digest", topic=None, **vars(evidence))
        sender(db_path, channel).stop()
    payload = hook.requests[0].json
    assert payload["text"].startswith(
        "新聞摘要\n焦點\n• 颱風登陸（9 家媒體）\n\n監看清單「晶片」\n• 台積電擴廠\n\n摘要 · "
    )
    assert (payload["title"], payload["summary"]) == ("Digest", "1 headline, 1 hit on 晶片")


def test_trouble_is_stored_without_english(db, db_path):
    with Hook("hang") as hook:
        channel = Channel("desk", webhook=hook.address, timeout_seconds=0.2)
        push = queue(db, channel, summary=SPREAD)
        sender(db_path, channel).stop()
    with writing(db):
        told = insert_alert(db, given_up_alert(replace(channel_health(db)["desk"], given_up=2), START))
    stored = str(
        [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("alerts", "outbox", "channels")]
    )
    assert not any(words in stored for words in ("no answer", "never reached", "Given up", "publishers in"))
    with speaking("zh-Hans"):
        assert str(delivery(db, push).error) == str(channel_health(db)["desk"].error) == "0.2 秒内没有响应"
        assert str(alert_by_id(db, told).title) == "2 条提醒未能送达 desk"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("3 publishers in 1 minute", "1 分鐘內 3 家媒體報導"),
        ("3 publishers in 120 minutes", "120 分鐘內 3 家媒體報導"),
        ("3 publishers in 2 hours", "2 小時內 3 家媒體報導"),
        ("3 publishers in 48 hours", "48 小時內 3 家媒體報導"),
        ("3 publishers in 2 days", "2 天內 3 家媒體報導"),
        ("1 report from one publisher", "僅一家媒體報導（1 則）"),
        ("Grown from 4 to 1,020 reports", "報導從 4 則增加到 1,020 則"),
        ("Watchlist chips: TSMC, 台積電", "監看清單「chips」：TSMC、台積電"),
        ("Ferry {aground} (topic 9)", "Ferry {aground}（話題 9）"),
        ("Caught up on 12 topics", "補收了 12 個話題"),
        ("1 feed stopped bringing news", "1 個訂閱來源收不到新聞了"),
        ("example.org: HTTP 500", "example.org: HTTP 500"),
    ],
)
def test_a_sentence_of_format_1_reads_as_it_did_and_in_chinese(db_path, english, chinese):
    shutil.copy(FOLDER / "monitor.sqlite", db_path)
    with closing(sqlite3.connect(db_path)) as db, db:
        evidence = json.dumps({"summary": english, "details": [english]})
        db.execute("UPDATE alerts SET kind = 'backlog', title = ?, evidence = ?", [english, evidence])
    with Monitor(db_path) as monitor:
        (alert,) = monitor.latest_alerts(1)
    said = alert.title, alert.summary, *alert.evidence.details
    assert said == (english,) * 3
    with speaking("zh-Hant"):
        assert tuple(map(str, said)) == (chinese,) * 3
