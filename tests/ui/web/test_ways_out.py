"""JSON and Atom."""

import json
from xml.etree import ElementTree

import feedparser
import pytest

from tests.newsroom import NOW
from tests.ui.report.hostile import HOSTILE
from tests.ui.web.client import TOKEN


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("topics", "topics"),
        ("topics?since=2h&limit=1", "topics --since 2h --limit 1"),
        ("topics/3", "topic 3"),
        ("stories", "stories"),
        ("stories/1", "story 1"),
        ("stories/1/topics", "story 1 --all"),
        ("search?q=storm&until=5h&limit=3", "search storm --until 5h --limit 3"),
        ("trend?q=storm&q=渡轮&timezone=Asia/Tokyo", "trend storm 渡轮 --timezone Asia/Tokyo"),
        ("alerts", "alerts"),
        ("starred", "starred"),
        ("themes", "themes"),
    ],
)
def test_json_is_the_commands_rows(harbour, web, cli, rows, path, command):
    cli("star", 3)
    assert web.get(f"/api/{path}").json == rows(*command.split()) != []


def test_a_program_can_ask_for_the_alerts_it_has_not_had(harbour, web, rows):
    assert [alert["id"] for alert in web.get("/api/alerts?after=1").json] == [2]
    assert [web.get("/api/status").json] == rows("status")


@pytest.mark.parametrize(
    ("path", "status"), [("topics/9", 404), ("absent", 404), ("search", 400), ("topics?limit=0", 400)]
)
def test_errors_are_json_too(web, path, status):
    answer = web.get(f"/api/{path}")
    assert answer.status == status and answer.json["error"]


def entries(web, path, headers=None):
    answer = web.get(path, headers)
    feed = feedparser.parse(answer.body)
    assert answer.headers["Content-Type"].startswith("application/atom+xml")
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed.entries


def titles(web, path):
    return [entry.title for entry in entries(web, path)]


def test_each_feed_has_its_own_alerts(harbour, news, web):
    news.alert(3, "Ferry strike spreads", "rising")
    assert titles(web, "/feed.atom") == ["Ferry strike halts the port", "Storm lands"]
    assert titles(web, "/pushes.atom") == ["Ferry strike spreads", "Storm lands"]
    assert [entry.link for entry in entries(web, "/emerging.atom")] == [f"{web.address}topic/3"]


def test_what_is_hidden_stays_out(harbour, web, monitor):
    monitor.dismiss(3)
    assert titles(web, "/emerging.atom") == [] and titles(web, "/feed.atom") == ["Storm lands"]


def test_a_watchlist_has_a_feed_before_its_first_hit(harbour, news, serve):
    web = serve("alerts: {watchlists: [{name: 港口/ports, any: [ferry]}], channels: [{webhook: '${UNSET}'}]}")
    (path,) = (link[1:] for link in web.get("/feeds").links("main") if "watchlists" in link)
    assert titles(web, path) == []
    evidence = json.dumps({"summary": "ferry", "watchlists": ["港口/ports"]})
    news.insert("alerts", kind="watch", topic=3, at=NOW, title="A hit", items="[]", evidence=evidence, push=0)
    assert titles(web, path) == ["A hit"]
    assert web.get("/watchlists/typo.atom").status == 404


def test_ids_outlast_a_merge_a_restart_an_address_and_a_language(harbour, news, serve):
    before = entries(serve(), "/feed.atom")
    news.merge(3, 1)
    web = serve(f"language: zh-Hant\nweb: {{public_url: 'https://example.org/desk', token: {TOKEN}}}")
    after = entries(web, "/feed.atom", {"Authorization": f"Bearer {TOKEN}"})
    assert [entry.id for entry in after] == [entry.id for entry in before]
    assert len({entry.id for entry in after}) == 2
    assert after[0].link == "https://example.org/desk/topic/1"


def test_feed_text_stays_text(hostile, web):
    entry = ElementTree.fromstring(web.get("/feed.atom").body).find("{*}entry")
    assert entry.find("{*}title").text.startswith(HOSTILE)
    assert {each.tag.partition("}")[2] for each in entry.find("{*}content").iter()} == {"content", "div", "p"}
