import json
import sqlite3

import pytest

from monitor.engine.pipeline import Pipeline
from monitor.feeds.settings import Feed
from monitor.item import DAY, HOUR
from monitor.store.health import feed_health
from monitor.text.sentences import from_column
from tests.newsroom import search_items
from tests.servers import Reply, entry, redirect, rss

PORT = entry("Crane falls across the harbour channel", link="https://example.org/port")
DAM = entry("Spillway opens at the mountain dam", link="https://example.org/dam")
TITLES = "SELECT title FROM items ORDER BY arrival"


def test_a_batch_is_seated_in_time_order(server, poll, column, clock):
    def dated(*minutes):
        return rss(*(entry(f"Report {ago}", date=int(clock.now - 60 * ago)) for ago in minutes))

    poll(server.serve("/a", dated(1, 3)), server.serve("/b", dated(4, 2)))
    assert column(TITLES) == ["Report 4", "Report 3", "Report 2", "Report 1"]


def test_requests_are_conditional_except_once_a_day(server, poll):
    modified = "Mon, 06 Jan 2025 01:00:00 GMT"
    url = server.serve("/", Reply(rss(PORT), headers={"ETag": '"1"', "Last-Modified": modified}))
    for after in (0, DAY / 2, DAY / 2, 60):
        poll(url, after=after)
    assert [request.headers["If-None-Match"] for request in server.requests] == [None, '"1"', None, '"1"']
    assert server.requests[1].headers["If-Modified-Since"] == modified


def test_validators_are_not_saved_without_their_items(server, poll, column, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    url = server.serve("/", Reply(rss(PORT), headers={"ETag": '"1"'}))
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "add", full)
        poll(url)
    assert column("SELECT etag FROM feeds") == [None]
    poll(url)
    assert len(column(TITLES)) == 1


def test_an_item_that_breaks_the_pipeline_stops_no_other_feed(server, poll, column, monkeypatch):
    add = Pipeline.add

    def fussy(pipeline, items):
        add(pipeline, items)
        if any("dam" in item.title for item in items):
            raise IndexError

    monkeypatch.setattr(Pipeline, "add", fussy)
    poll(server.serve("/a", rss(DAM)), server.serve("/b", rss(PORT)), server.serve("/c", "<html>"))
    assert column(TITLES) == ["Crane falls across the harbour channel"]
    assert column("SELECT failures FROM feeds") == [1, 0, 1]


def test_an_edit_changes_the_text_and_nothing_else(server, poll, db, column):
    edited = entry("Barge falls foul of the harbour wall", link="https://example.org/port?utm_source=x")
    url = server.serve("/", [rss(PORT), rss(edited)])
    poll(url)
    before = db.execute("SELECT id, seen, topic, title FROM items").fetchall()
    poll(url)
    assert db.execute("SELECT id, seen, topic, first_title FROM items").fetchall() == before
    assert column(TITLES) == ["Barge falls foul of the harbour wall"]
    assert column("SELECT size FROM topics") == [1]
    assert [len(list(search_items(db, word))) for word in ("barge", "crane")] == [1, 0]


def test_a_replay_seats_an_edited_item_by_its_first_text(server, poll, cli, tmp_path):
    url = server.serve("/", [rss(PORT), rss(entry("Rewritten", link="https://example.org/port"))])
    poll(url)
    poll(url)
    (export := tmp_path / "items.jsonl").write_text(cli("export", "items", "--format", "jsonl").stdout)
    cli("replay", export, "--db", tmp_path / "again.db")
    assert "Crane falls" in cli("topics", "--db", tmp_path / "again.db", "--format", "jsonl").stdout


def test_an_export_replays_into_its_own_database_whenever_it_was_edited(server, poll, cli, tmp_path):
    edits = (rss(entry(title, link="https://example.org/port")) for title in ("Crane falls", "Crane fell"))
    url = server.serve("/", [rss(PORT), *edits])
    for number in range(3):
        poll(url)
        (tmp_path / f"{number}.jsonl").write_text(cli("export", "items", "--format", "jsonl").stdout)
    assert [
        cli("replay", file, "--db", tmp_path / "monitor.db").exit_code for file in tmp_path.glob("*.jsonl")
    ] == [0, 0, 0]


def test_an_edit_makes_nothing_worse_and_a_garbled_item_is_mended(server, poll, db, column):
    good, lead = "青岚水库溢洪道发现裂缝", "下游三村转移"
    versions = [
        (good.encode("gbk").decode("cp1252"), lead),
        (good, lead),
        ("青岚\ufffd库", None),
        (None, lead),
    ]
    link = "https://example.org/1"
    url = server.serve("/", [rss(entry(title, summary=summary, link=link)) for title, summary in versions])
    for _ in versions:
        poll(url)
    assert db.execute("SELECT title, summary, first_title FROM items").fetchall() == [(good, lead, None)]
    assert column("SELECT title FROM topics") == [good]


@pytest.mark.parametrize("route", ["the same feed", "another feed"])
def test_a_new_wording_that_brings_a_watched_word_alerts_once(server, poll, column, route):
    edited = rss(entry("Norvane crane falls across the channel", link="https://example.org/port"))
    feeds = [server.serve("/a", rss(PORT)), server.serve("/b", rss())]
    poll(*feeds, watch=("Norvane",))
    for padding in "", " ":
        server.serve("/a" if route == "the same feed" else "/b", edited + padding)
        poll(*feeds, watch=("Norvane",))
    assert column("SELECT title FROM alerts WHERE push") == ["Norvane crane falls across the channel"]
    assert len(column(TITLES)) == 1


@pytest.mark.parametrize(
    ("apart", "kind"), [(3599, "watch"), (3601, "watch"), (DAY + 1, "watch"), (7 * DAY, "backlog")]
)
def test_under_cron_a_hit_is_told_by_the_run_that_finds_it(server, poll, column, clock, apart, kind):
    hit = entry("Norvane plant shut", date=int(clock.now + 61))
    url = server.serve("/", [rss(PORT), rss(hit, PORT)])
    for after in 60, apart:
        poll(url, after=after, watch=("Norvane",))
    assert column("SELECT kind FROM alerts WHERE push") == [kind]


def test_pruned_items_do_not_return(server, poll, db, column):
    url = server.serve("/", [rss(PORT), rss(DAM, PORT)])
    poll(url)
    with db.atomic():
        db.execute("DELETE FROM items")
        db.execute("DELETE FROM window")
    poll(url)
    assert column(TITLES) == ["Spillway opens at the mountain dam"]


@pytest.mark.parametrize("silence", [60, 3599, 3601, 5 * HOUR])
def test_backlog_is_the_same_however_far_apart_the_runs_are(server, poll, column, clock, silence):
    now = int(clock.now + silence)
    dates = {
        "archive": now - 9 * 86400,
        "old day": "2019-08-27",
        "earlier": now - 7000,
        "fresh": now - 30,
        "undated": None,
    }
    url = server.serve(
        "/", [rss(entry("first")), rss(*(entry(title, date=date) for title, date in dates.items()))]
    )
    poll(url, after=0)
    poll(url, after=silence)
    assert set(column("SELECT title FROM items WHERE backlog")) == {"first", "archive", "old day"}
    assert len(column(TITLES)) == 6


def test_a_feed_is_stale_when_it_lists_nothing_new_even_if_another_had_it_first(server, poll, db):
    frozen = Feed(server.serve("/frozen", rss(PORT)), "Herald")
    front = Feed(server.serve("/front", [rss(), rss(DAM)]), "Post")
    section = Feed(server.serve("/section", [rss(), rss(), rss(DAM)]), "Post")
    for after in (0, 15 * DAY, 60):
        poll(frozen, front, section, after=after)
    assert [feed.state for feed in feed_health(db)] == ["stale", "ok", "ok"]


def test_items_are_taken_after_the_clock_is_set_back(server, poll, column):
    url = server.serve("/", [rss(PORT), rss(DAM, PORT)])
    poll(url)
    poll(url, after=-30 * DAY)
    assert len(column(TITLES)) == 2


def test_a_flood_of_undated_entries_is_an_archive(server, poll, column):
    url = server.serve("/", [rss(), rss(*(entry(f"Notice {number}") for number in range(51)))])
    poll(url)
    poll(url)
    assert column("SELECT backlog FROM items") == [1] * 51


def test_a_future_date_gives_way_to_first_sight_for_good(server, poll, column, clock):
    future = entry("Tomorrow's news", date=int(clock.now + HOUR))
    url = server.serve("/", [rss(future), rss(future, PORT)])
    poll(url)
    first_sight = clock.now
    poll(url, after=2 * HOUR)
    assert column("SELECT time FROM items WHERE arrival = 1") == [first_sight]


def test_a_permanent_redirect_is_followed_but_not_remembered(server, poll, column):
    url = server.serve("/", [redirect(server.serve("/closed", "<html>Back soon"), 301), rss(PORT)])
    poll(url)
    assert "web page" in from_column(column("SELECT error FROM feeds")[0])
    poll(url)
    assert (column("SELECT error FROM feeds"), len(column(TITLES))) == ([None], 1)


def test_failures_back_off_to_an_hour_and_never_give_up(server, poll, column):
    url = server.serve("/", [Reply(status=500)] * 6 + [rss(PORT)])
    for minutes in (5, 10, 20, 40, 60, 60, 5):
        poll(url)
        assert column("SELECT due - last_poll FROM feeds") == [pytest.approx(60 * minutes, rel=0.101)]
    assert len(column(TITLES)) == 1


def test_retry_after_outlives_the_process(server, poll):
    url = server.serve("/", [Reply(status=429, headers={"Retry-After": 7200}), rss(PORT)])
    poll(url)
    poll(url, after=7100)
    assert len(server.requests) == 1
    poll(url, after=200)
    assert len(server.requests) == 2


def test_a_gone_feed_is_paused_until_it_is_removed_and_added_again(server, poll):
    url = server.serve("/gone", Reply(status=410))
    poll(url)
    poll(url, after=DAY)
    assert len(server.received("/gone")) == 1
    poll(server.serve("/other", rss()))
    poll(url)
    assert len(server.received("/gone")) == 2


def test_the_command_reports_each_feed_and_keeps_secrets(server, cli, tmp_path):
    feeds = [server.serve("/a", rss(PORT)) + "?token=s3cret", server.url("/b").replace("//", "//me:s3cret@")]
    (tmp_path / "feeds.yaml").write_text(json.dumps({"feeds": [{"url": url} for url in feeds]}))
    result = cli("poll")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "404 Not Found" in result.stderr
    assert "New items: 1. Feeds read: 1 of 2." in result.stderr
    assert "s3cret" not in result.stderr
    assert not any(b"s3cret" in file.read_bytes() for file in tmp_path.glob("monitor.db*"))


def test_with_no_feed_in_reach_it_fails_and_points_to_the_proxy_and_the_demo(server, cli, tmp_path):
    (tmp_path / "feeds.yaml").write_text(f"feeds:\n  - url: {server.url('/missing')}")
    result = cli("poll")
    assert result.exit_code == 1
    assert "fetch.proxy" in result.stderr
    assert "monitor demo" in result.stderr


@pytest.mark.parametrize("command", ["poll", "run"])
def test_a_missing_config_points_to_init(cli, command):
    result = cli(command)
    assert result.exit_code == 1
    assert "monitor init" in result.stderr


def test_a_feeds_section_outranks_its_links_and_reaches_the_topics(server, poll, monitor):
    cup = entry("Selwyn wins the harbour cup", link="https://example.org/business/cup")
    rates = entry("Mortgage rates climb again", link="https://example.org/business/rates")
    poll(Feed(server.serve("/a", rss(cup)), section="sport"), server.serve("/b", rss(rates)))
    assert {each.title: (each.filed_under, each.section) for each in monitor.items()} == {
        "Selwyn wins the harbour cup": ("sport", "sport"),
        "Mortgage rates climb again": ("business", "business"),
    }
