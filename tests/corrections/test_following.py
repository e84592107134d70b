"""Following and dismissing."""

import pytest

from monitor import Monitor
from monitor.alerts.following import GAP
from monitor.alerts.settings import AlertSettings, Channel, Watchlist
from monitor.config import Config
from monitor.item import DAY, HOUR
from tests.corrections.desk import BANK, FERRY, QUAKE, Desk

PREVIEWS = [
    "Stars head to the Lindqvist Museum gala tonight",
    "Lindqvist Museum gala: who is on the guest list",
    "What to expect at the Lindqvist Museum gala",
]
SHOTS = [
    "Gunfire at Lindqvist Museum gala, guests evacuated",
    "Guests evacuated from Lindqvist Museum gala after shots",
    "Lindqvist Museum gala evacuated as gunman is held",
]
OTHER = ["Violinist wins the Aldergate prize"]
CHANNELS = (
    Channel("all", webhook="http://127.0.0.1/all"),
    Channel("follows", webhook="http://127.0.0.1/follows", kinds=("follow",)),
)


def with_alerts(db, monitor, **settings):
    return Desk(db, monitor, Config(alerts=AlertSettings(channels=CHANNELS, **settings)))


def queued(desk):
    """By channel, the kind of each push."""
    found = {}
    for alert in desk.monitor.alerts():
        for delivery in alert.deliveries:
            found.setdefault(delivery.channel, []).append(alert.kind)
    return found


def into_story(desk, ids, story):
    """The test decides the story, where the linker would need weeks of news to."""
    with desk.pipeline.transaction():
        desk.db.execute("UPDATE topics SET story = ? WHERE id = ?", [story, desk.topic(ids)])
        desk.db.execute("DELETE FROM story_memory")
    desk.restart()


def test_a_turn_of_a_followed_topic_is_pushed_once_though_the_budget_is_nothing(db, monitor):
    desk = with_alerts(db, monitor, daily_budget=0)
    monitor.follow(desk.topic(desk.report(PREVIEWS, minutes=180)))
    desk.report(FERRY, minutes=120)
    assert queued(desk) == {}
    shots = desk.report(SHOTS, minutes=4)
    desk.restart()
    desk.report(SHOTS, minutes=60, first_paper=3)
    (alert,) = desk.alerts("follow")
    assert (alert.items, alert.title in SHOTS) == (tuple(shots), True)
    assert queued(desk) == {"all": ["follow"], "follows": ["follow"]}


def test_a_channel_hears_once_of_a_turn_that_also_rises(db, monitor):
    desk = with_alerts(db, monitor)
    monitor.follow(desk.topic(desk.report(PREVIEWS, minutes=180)))
    desk.now += 10 * HOUR
    turn = desk.topic(desk.report(SHOTS, minutes=4))
    told = [d.channel for alert in monitor.alerts() if alert.topic == turn for d in alert.deliveries]
    assert sorted(told) == ["all", "follows"]


@pytest.mark.parametrize("restart", [False, True])
def test_turns_of_a_story_that_come_close_together_share_the_next_push(db, monitor, restart):
    desk = with_alerts(db, monitor, daily_budget=0)
    story = monitor.topic(desk.topic(desk.report(PREVIEWS))).story
    monitor.follow(story, scope="story")
    desk.report(PREVIEWS[:1], first_paper=3)  # it had emerged before
    for titles in FERRY[:3], QUAKE[:3], BANK:
        into_story(desk, desk.report(titles[:2]), story)
        desk.report(titles[2:], first_paper=2)
    assert [alert.title in FERRY for alert in desk.alerts("follow")] == [True]
    if restart:
        desk.restart()
    desk.now += GAP
    desk.report(OTHER * 2)
    _, second = desk.alerts("follow")
    assert second.title in QUAKE and any(title in second.reason for title in BANK)


def test_a_dismissed_topic_is_not_pushed_even_for_a_watchlist(db, monitor):
    desk = with_alerts(db, monitor, watchlists=(Watchlist(name="home", any=("go home",)),))
    topic = desk.topic(desk.report(FERRY[:2]))
    monitor.dismiss(topic)
    desk.report(FERRY[2:], first_paper=2)
    assert [(alert.kind, alert.push) for alert in monitor.alerts()] == [("emerging", False), ("watch", False)]
    why = " ".join(each.text for each in monitor.why(topic))
    assert "you dismissed its topic" in why
    assert "you had dismissed it" in why
    assert "mute" not in why
    assert db.execute("SELECT count(*) FROM claims").fetchone() == (0,)
    desk.report(BANK)
    assert queued(desk) == {"all": ["rising"]}


def test_dismissing_takes_back_a_push_that_is_still_waiting(db, monitor):
    desk = with_alerts(db, monitor)
    ferry, _ = desk.report(FERRY), desk.report(BANK)
    assert queued(desk) == {"all": ["rising", "rising"]}
    monitor.dismiss(desk.topic(ferry))
    assert [alert.title in BANK for alert in monitor.alerts() if alert.deliveries] == [True]


def test_a_dismissed_story_leaves_the_lists_and_the_report_until_its_time_is_up(desk, monitor, cli, tmp_path):
    def shown():
        cli("report", "--output", tmp_path / "report.md")
        texts = cli("topics").stdout, cli("stories").stdout, (tmp_path / "report.md").read_text("utf-8")
        return ["Port Ansel" in text or "青嵐" in text or "青岚" in text for text in texts]

    story = monitor.topic(desk.topic(desk.report(FERRY))).story
    into_story(desk, desk.report(QUAKE[:2]), story)
    desk.report(BANK)
    assert shown() == [True] * 3
    monitor.dismiss(story, "2h", scope="story")
    desk.report(QUAKE[2:3], first_paper=2)
    assert shown() == [False] * 3
    assert not any(alert.push for alert in monitor.alerts() if alert.title in QUAKE)
    assert monitor.search("ferry")
    desk.report(OTHER, minutes=120)
    assert shown() == [True] * 3


def test_a_story_of_one_topic_is_dismissed_as_that_topic_and_brought_back_by_either_id(news, monitor, cli):
    topic = news.topic("Ferry aground", 3)
    news.change("UPDATE topics SET story = 7")
    assert monitor.dismiss(7, scope="story").scope == "topic"
    assert monitor.in_force("dismiss", topic) and monitor.in_force("dismiss", 7, scope="story")
    cli("dismiss", "s7", "--undo")
    assert not monitor.topic(topic).dismissed


def test_with_feeds_a_dismissal_runs_by_the_clock(news, db_path):
    news.feed("Paper")
    topic, now = (
        news.topic("Ferry aground", 3),
        [news.db.execute("SELECT added FROM feeds").fetchone()[0] + DAY],
    )
    with Monitor(db_path, clock=lambda: now[0]) as monitor:
        monitor.dismiss(topic, "2h")
        assert monitor.topics() == []
        now[0] += 2 * HOUR
        assert len(monitor.topics()) == 1


def test_pruning_spares_what_is_starred_or_followed(desk, monitor):
    starred, followed, in_story, other = (desk.report(each) for each in (FERRY, QUAKE, BANK, OTHER))
    monitor.star(desk.topic(starred))
    monitor.follow(desk.topic(followed))
    monitor.follow(monitor.topic(desk.topic(in_story)).story, scope="story")
    monitor.rename(desk.topic(other), "Prize")
    desk.now += 30 * DAY
    recent = desk.report(PREVIEWS + SHOTS, minutes=90)
    monitor.prune("10d")
    assert set(desk.topics()) == {*starred, *followed, *in_story, *recent}
    assert monitor.undo().undoes == 4  # of a topic that is gone
    monitor.undo(1)
    assert monitor.prune("10d").items == len(starred)
