import gzip
import shutil
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from monitor import Monitor
from monitor.records import moment
from monitor.store.lock import sampler_lock
from monitor.ui.web import readers
from tests.newsroom import NOW
from tests.servers import wait_until
from tests.ui.web.client import PAGES


def test_the_first_page_has_the_new_above_the_running(harbour, web):
    page = web.get("/")
    assert page.texts("#emerging h3") == ["Ferry strike halts the port"]
    assert page.links("#running li") == ["./story/1", "./topic/2"]
    assert "渡輪罷工" in page.text and "Outlet 0" in page.texts("#topic-3 .facts")[0]
    assert web.get("/?since=2h").texts("#running h3") == []


def test_a_topic_tells_who_was_first_and_links_each_report(harbour, web):
    page = web.get("/topic/3")
    assert [line.endswith("first") for line in page.texts(".timeline small")] == [True, False, False, False]
    assert page.links(".timeline")[-1] == "https://example.org/%E6%B8%A1%E8%BC%AA"
    assert web.get("/topic/3?limit=2").links("section")[-1] == "../topic/3?limit=6"


def test_an_early_stray_is_marked_and_is_not_first(harbour, news, web):
    news.change("UPDATE items SET stray = 1 WHERE topic = 3 AND publisher = 'Outlet 0'")
    assert [line.split()[-1] for line in web.get("/topic/3").texts(".timeline small")[:2]] == [
        "stray",
        "first",
    ]


def test_a_story_leads_to_its_turning_points(harbour, web):
    assert web.get("/stories").links(".rows") == ["./story/1", "./topic/2"]
    assert web.get("/story/1").links(".timeline") == ["../topic/1", "../topic/2"]


def test_search_shows_the_sentence_that_has_the_word(harbour, web):
    page = web.get("/search?q=船员")
    assert page.texts(".excerpt") == ["船員要求加薪。"]
    assert page.links(".results .facts") == ["./topic/3"]
    assert web.get("/search?q=storm&limit=5").texts(".note")[0].startswith("26 items")
    assert "Nothing matches" in web.get("/search?q=absent").text


def test_a_trend_and_the_map_lead_to_topics(harbour, web):
    page = web.get("/trend?q=storm&q=ferry&q=")
    assert page.texts("dd") == ["storm", "26", "14", "ferry", "3", "3"]
    assert page.links("#stories-1 h3") == ["./topic/3"]
    assert web.get("/map?cell=1").links(".listed") == ["./topic/3"]
    assert web.get("/map?cell=77").links(".listed") == ["./topic/1"]


def test_a_merged_id_leads_to_the_survivor(harbour, news, web):
    news.merge(3, 1)
    news.insert("story_exits", story=9, successor=1)
    for path, location in ("/topic/3", "../topic/1"), ("/story/9", "../story/1"), ("/story/s1", "../story/1"):
        answer = web.get(path)
        assert (answer.status, answer.headers["Location"]) == (302, location)


@pytest.mark.parametrize("path", [path for path in PAGES if not path.endswith("/1")])
def test_an_empty_database_has_every_page(web, path):
    assert web.get(path).status == 200


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/topic/99", 404, "the id 99"),
        ("/story/99", 404, "the id 99"),
        ("/topic/" + "9" * 30, 400, "whole number"),
        ("/absent", 404, "no such page"),
        ("/?since=soon", 400, "neither a span"),
        ("/?limit=201", 400, "from 1 to 200"),
        ("/search?q=section:nonsense", 400, "nonsense"),
        ("/search?q=" + "a+" * 3_000, 400, "the limit is"),
        ("/trend?q=a&since=99999w", 400, "the limit is"),
        ("/trend?" + "q=a&" * 7, 400, "At most 6"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named(harbour, web, path, status, cause):
    answer = web.get(path)
    assert answer.status == status and cause in answer.texts(".mistake")[0]


def test_feed_text_stays_text(hostile, web):
    web.post("/topic/1/star", note="<b>bold</b>")
    for path in PAGES:
        page = web.get(f"{path}{'&' if '?' in path else '?'}done=1")
        assert page.status == 200 and "&lt;b&gt;bold" in page.text, path
        assert not page.html.css("img, [onclick], main script:not([type])") and "<b>bold" not in page.text
        assert all(link.startswith((".", "#", "https://")) for link in page.links("body"))


def test_times_are_in_the_browsers_zone_or_else_the_configs(harbour, serve):
    web = serve("alerts: {timezone: UTC}")
    for cookie, hours in ("", 0), ("zone=Asia/Tokyo", 9), ("zone=../../etc", 0), ("zone=Asia", 0):
        time = moment(NOW + (hours - 1) * 3600)
        assert web.get("/topic/3", {"Cookie": cookie}).texts("header time")[0].endswith(f"{time:%H:%M}")


def test_the_language_is_the_configs_or_else_the_browsers(harbour, serve):
    taiwan = {"Accept-Language": "fr;q=1, zh-TW;q=0.9, en;q=0.8"}
    web = serve()
    assert '<html lang="zh-Hant">' in web.get("/", taiwan).text
    assert '<html lang="en">' in web.get("/", {"Accept-Language": "zh;q=0, en"}).text
    assert web.get("/api/status", taiwan).text.isascii()
    assert '<html lang="zh-Hans">' in serve("language: zh-Hans").get("/", taiwan).text


def test_a_page_follows_the_database_and_the_daemon(harbour, news, web, db_path):
    first = web.get("/")
    assert "No feeds are being polled" in first.text
    assert web.get("/", {"If-None-Match": first.headers["ETag"]}).status == 304
    assert gzip.decompress(web.get("/", {"Accept-Encoding": "gzip"}).body) == first.body
    news.topic("Bridge reopens", 2)
    assert "Bridge reopens" in web.get("/", {"If-None-Match": first.headers["ETag"]}).text
    news.feed("Courier", due=9e9)
    with sampler_lock(db_path):
        assert web.get("/").texts(".problem") == []
        assert web.get("/health")[::2] == (200, b'{"healthy": true}\n')
    assert web.get("/health")[::2] == (503, b'{"healthy": false}\n')


def test_a_restored_backup_is_taken_up(harbour, news, db, db_path, tmp_path, web):
    with Monitor(db_path) as monitor:
        monitor.backup(tmp_path / "backup.db")
    news.topic("Bridge reopens", 2)
    assert "Bridge reopens" in web.get("/").text
    db.close()
    for file in tmp_path.glob("monitor.db*"):
        file.unlink()
    assert web.get("/").status == web.get("/health").status == 503
    shutil.move(tmp_path / "backup.db", db_path)
    assert web.get("/").texts("#emerging h3") == ["Ferry strike halts the port"]


def test_an_idle_server_lets_go_of_the_file(harbour, db, db_path, web, monkeypatch):
    monkeypatch.setattr(readers, "IDLE_SECONDS", 0.05)
    assert (web.get("/").status, web.post("/topic/3/star").status) == (200, 303)
    db.close()
    wait_until(lambda: not db_path.with_name("monitor.db-wal").exists())
    assert web.get("/saved").texts("h3") == ["Ferry strike halts the port"]


def test_a_damaged_database_is_not_taken_for_a_missing_topic(harbour, news, web):
    news.change("DROP TABLE alerts")
    assert web.get("/topic/1").status == web.get("/trend?q=storm").status == 503


def test_an_endless_read_is_stopped(harbour, web, monkeypatch):
    endless = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"
    with monkeypatch.context() as patch:
        patch.setattr(readers, "LONGEST_READ", 0.05)
        patch.setattr(Monitor, "front_page", lambda self, *_: self._db.execute(endless))
        answer = web.get("/")
    assert answer.status == 503 and "took too long" in answer.text
    assert web.get("/").status == 200


def test_a_long_read_is_overtaken(harbour, web, monkeypatch):
    began, overtaken = Event(), Event()

    def themes(_):
        began.set()
        overtaken.wait(60)
        return []

    monkeypatch.setattr(readers, "HEAD_START", 0.01)
    monkeypatch.setattr(Monitor, "themes", themes)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(web.get, "/api/themes")
        began.wait()
        assert web.get("/api/status").status == 200 and not slow.done()
        overtaken.set()


def test_readers_hold_up_no_writer_and_no_checkpoint(harbour, news, web, db_path):
    with socket.create_connection(("127.0.0.1", web.port)) as slow, ThreadPoolExecutor(20) as pool:
        slow.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\nGET /map HT")
        answers = pool.map(web.get, PAGES * 5)
        for number in range(20):
            news.topic(f"Report {number}")
        assert {answer.status for answer in answers} == {200}
        with closing(sqlite3.connect(db_path)) as other:
            assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
