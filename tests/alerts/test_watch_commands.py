import json

import pytest

from monitor import Monitor
from monitor.config.loading import load_config
from tests.items import START

CONFIG = "# my desk\nalerts:\n  channels:  # keep\n    - {name: phone, apprise: '${UNSET}'}\n"


@pytest.fixture
def config(tmp_path):
    (path := tmp_path / "feeds.yaml").write_text(CONFIG)
    return path


def test_add_says_first_what_last_week_would_have_brought(cli, config, news, monkeypatch):
    for number in range(30):
        news.topic(f"TSMC plant {number} opens", hours_old=30 - number)
    news.topic("Acer buys a rival", 2)
    said = cli("watch", "add", "TSMC", "--name", "chips", "--dry-run").stdout
    assert "matches 30 items, and would have pushed 5 at once and kept 25 for digests" in said
    assert config.read_text() == CONFIG
    cli("watch", "add", "TSMC", "--name", "chips", "--headlines")
    assert "pushed 6 at once" in cli("watch", "add", "Acer，0050", "--name", "chips").stdout
    cli("watch", "add", "--query", "port NOT wine", "--publishers", 2)
    listed = [json.loads(line) for line in cli("watch", "list", "--format", "jsonl").stdout.splitlines()]
    assert [(row["query"], row["options"]) for row in listed] == [
        ("title:TSMC OR title:Acer OR title:0050", ""),
        ("port NOT wine", "2 publishers"),
    ]
    cli("watch", "remove", "chips")
    assert config.read_text().startswith(CONFIG)
    monkeypatch.setenv("UNSET", "x://")
    assert [each.name for each in load_config(config).alerts.watchlists] == ["port NOT wine"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["watch", "add"], "give it some words"),
        (["watch", "add", "!!"], "only punctuation"),
        (["watch", "add", "--query", "a AND"], "Cannot add"),
        (["watch", "add", "a", "--spike", "3", "--every-hit"], "`spike` goes with neither"),
        (["watch", "remove", "chips"], "no watchlist"),
        (["mute", "--remove", "lottery"], "not muted"),
    ],
)
def test_a_mistake_changes_nothing(cli, config, arguments, complaint):
    result = cli(*arguments)
    assert (result.exit_code, config.read_text()) == (1, CONFIG)
    assert complaint in result.stderr


def test_muted_topics_leave_the_lists_and_the_report_until_they_are_unmuted(
    cli, config, news, db_path, tmp_path
):
    news.topic("Lottery numbers drawn", 3)
    news.topic("TSMC engineer wins lottery", 3, alert="watch")
    news.report(news.topic("Blast at plant", 3), "Blast near lottery kiosk", "Post")

    def shown():
        with Monitor(db_path) as monitor:
            return sorted(topic.title.split()[0] for topic in monitor.topics())

    cli("mute", "lottery", "horoscope")
    assert shown() == ["Blast", "TSMC"]
    cli("report", "--output", report := tmp_path / "brief.md")
    assert "Blast at plant" in report.read_text() and "numbers drawn" not in report.read_text()
    cli("mute", "--remove", "lottery")
    assert (shown(), cli("mute").stdout) == (["Blast", "Lottery", "TSMC"], "horoscope\n")


def test_a_digest_begins_where_the_last_ended(cli, news):
    news.topic("Typhoon lands", 12, hours_old=5)
    news.topic("Crane falls", 3, hours_old=4)
    news.topic("One blog's view", hours_old=4)
    news.topic("Old news", 3, hours_old=4, backlog=True, published=START)
    assert [line for line in cli("digest").stdout.splitlines()[1:] if line] == [
        "Biggest",
        "• Typhoon lands (12 publishers, topic 1)",
        "New and small",
        "• Crane falls (3 publishers, topic 2)",
    ]
    assert "Nothing new" in cli("digest").stderr
    news.topic("Ferry sinks", 2)
    assert cli("digest", "--since", "1d").stdout.count("•") == 3
    assert [json.loads(line)["title"] for line in cli("digest", "--format", "jsonl").stdout.splitlines()] == [
        "Ferry sinks"
    ]


def test_a_digest_has_what_is_followed_however_small_and_nothing_dismissed(cli, news):
    followed, dismissed = news.topic("Trial resumes"), news.topic("Typhoon lands", 12)
    cli("follow", followed)
    cli("dismiss", dismissed)
    assert cli("digest").stdout.splitlines()[2:] == ["Followed", "• Trial resumes (1 publisher, topic 1)"]
