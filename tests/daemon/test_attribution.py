"""Publishers and secrets, as they reach the database."""

import json
from urllib.parse import quote

import pytest

from monitor.feeds.settings import Feed
from monitor.item import DAY
from monitor.text.sentences import from_column
from tests.servers import Reply, entry, redirect, rss

PUBLISHERS = "SELECT publisher FROM items ORDER BY arrival"
TOKEN = "k3x9q2m7"


def dam(site, number=1, **more):
    title = f"Spillway cracks at Kestrel Dam force villagers to leave, report {number}"
    return entry(title, link=f"https://{site}/news/{number}", **more)


def google(title, source, site):
    link = f"https://news.google.com/rss/articles/{quote(title)}"
    return entry(f"{title} - {source}", link=link, xml=f'<source url="https://{site}">{source}</source>')


def test_an_article_is_one_item_in_its_publishers_feeds_and_behind_a_wrapper(server, poll, column):
    wrapped = entry(
        "Spillway cracks at ...", link="https://www.google.com/url?url=https://post.example/news/1"
    )
    own = Feed(server.serve("/world", rss(dam("post.example"))), "Post")
    poll(own)
    poll(own, server.serve("/bridge", rss(dam("post.example"))), server.serve("/alerts", rss(wrapped)))
    assert column(PUBLISHERS) == ["Post"]
    assert column("SELECT first_title FROM items") == [None]


def test_a_publisher_met_through_an_aggregator_counts_once_when_its_own_feed_is_added(server, poll, column):
    title = "Spillway cracks at Kestrel Dam force villagers to leave"
    news = server.serve("/news", rss(google(title, "Coast Post", "post.example")))
    poll(news)
    assert column(PUBLISHERS) == ["Coast Post"]
    own = server.serve("/own", rss(dam("post.example")))
    for feed, name in (own, "post.example"), (Feed(own, "Post"), "Post"):
        poll(news, feed)
        assert (column(PUBLISHERS), column("SELECT publishers FROM topics")) == ([name, name], [1])
    poll(news)
    assert column(PUBLISHERS) == ["Post", "Post"]


def test_a_new_name_or_place_in_the_config_repeats_no_item_and_makes_no_alert(server, poll, column):
    title = "Spillway cracks at Kestrel Dam force villagers to leave"
    feeds = [server.serve(f"/{n}", rss(entry(f"{title} {n}")).replace("A feed", "")) for n in range(2)]
    quiet = server.serve("/quiet", rss())
    poll(*feeds, quiet)
    server.serve("/0", rss(entry(f"{title} now"), entry(f"{title} 0")))
    poll(quiet, feeds[1], Feed(feeds[0], "Post"))
    assert sorted(column(PUBLISHERS)) == [f"127.0.0.1:{server.server_port}#2", "Post", "Post"]
    assert column("SELECT kind FROM alerts") == []


def test_three_feeds_that_turn_out_to_be_two_publishers_need_only_two(server, poll, column):
    sites = "post.example", "post.example", "herald.example"
    poll(*(server.serve(f"/{number}", rss(dam(site, number))) for number, site in enumerate(sites)))
    assert "emerging" in column("SELECT kind FROM alerts")


def test_items_from_before_an_upgrade_get_their_publishers_before_any_feed_answers(server, poll, db, column):
    feeds = [server.serve(f"/{n}", [rss(dam("post.example", n)), Reply(status=500)]) for n in (1, 2)]
    poll(*feeds)
    db.executescript(
        """UPDATE feeds SET origin = NULL, publisher = 'old name ' || id;
           UPDATE items SET publisher = 'old name ' || feed;
           UPDATE items SET url = 'https://www.google.com/url?url=' || url WHERE feed = 2;
           UPDATE topics SET publishers = 2;"""
    )
    poll(*feeds)
    assert (column(PUBLISHERS), column("SELECT publishers FROM topics")) == (["post.example"] * 2, [1])


def test_a_credit_that_borrows_the_feeds_name_takes_none_of_its_items(server, poll, column):
    borrowed = dam("other.example", 2, xml='<source url="https://other.example">Post</source>')
    feed = Feed(server.serve("/", [rss(dam("post.example")), rss(borrowed, dam("post.example"))]), "Post")
    poll(feed)
    poll(feed)
    assert column(PUBLISHERS) == ["Post", "other.example"]


@pytest.mark.parametrize("path", [f"/private/{TOKEN}/rss", "/feed-${WORD}/rss", "/${WORD}_1/rss", "/moved"])
def test_no_secret_is_shown_or_stored(server, cli, tmp_path, monkeypatch, path):
    monkeypatch.setenv("WORD", "swordfish")
    body = rss(entry("Dam opens", link="story/1"), entry("Fog lifts", link="/news/2"))
    page = '<html><link rel="alternate" type="application/rss+xml" href="rss">'
    for route, reply in ("", body), ("/page", page), ("/gone", Reply(status=410)):
        server.serve(path.replace("${WORD}", "swordfish") + route, reply)
    if path == "/moved":
        server.serve(path, redirect(server.serve(f"/{TOKEN}/rss", body)))
    feeds = [{"url": server.url(path + route)} for route in ("", "/page", "/gone")]
    (tmp_path / "feeds.yaml").write_text(json.dumps({"feeds": feeds}))

    commands = "poll", "feeds list", "feeds check", "feeds export", "why " + server.url("/news/2"), "alerts"
    said = "".join(cli(*command.split()).output for command in (*commands, "feeds remove 1"))
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("monitor.db*")).decode("latin-1")
    assert f"from A feed (127.0.0.1:{server.server_port}#1)" in said
    assert "#3: The server says 410" in said and "410 Gone" in stored
    assert not [secret for secret in (TOKEN, "swordfish") if secret in said + stored]


def test_a_page_is_named_with_the_public_feed_that_it_links_to(server, poll, column):
    page = '<html><link rel="alternate" type="application/rss+xml" href="https://post.example/rss.xml">'
    poll(server.serve("/", page), after=DAY)
    assert from_column(column("SELECT error FROM feeds")[0]).endswith(
        "It links to https://post.example/rss.xml"
    )
