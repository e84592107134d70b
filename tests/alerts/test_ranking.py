import pytest

from monitor.alerts.budget import BAR, Claim
from monitor.alerts.verdict import explain
from monitor.api.verdicts import closest
from monitor.item import DAY, HOUR
from monitor.store.database import writing
from monitor.store.rule_state import save_claims, topic_candidates
from tests.alerts.newsroom import Newsroom
from tests.items import START

MANY = "abcdefg"


def outcome(room, topic):
    room.alerts()
    return closest(topic_candidates(room.db, topic)).outcome


def pushes(room):
    return [alert for alert in room.alerts() if alert.push]


def with_bars(db, sure, early, **settings):
    with writing(db):
        save_claims(db, [Claim(START, (sure / BAR) ** 2, (early / BAR) ** 2, False, False)])
    return Newsroom(db, **settings)


def test_on_quiet_feeds_every_emerging_topic_is_pushed_however_slow(db):
    room = Newsroom(db)
    for topic in range(1, 25):
        room.report(topic, "abc", minutes=50 + 20 * topic)
    assert room.alerted("rising") == list(range(1, 25))


def test_the_budget_bounds_any_day_and_huge_events_stop_at_twice_that(db):
    room = Newsroom(db, daily_budget=3)
    for topic in range(1, 6):
        room.report(topic, "abcd")
    for topic in range(6, 11):
        room.report(topic, MANY)
    assert room.alerted("rising") == [1, 2, 3, 6, 7, 8]
    assert [outcome(room, topic) for topic in (5, 10)] == ["budget", "budget"]
    room.other_news(1, minutes=24 * 60)
    room.report(11, "abc")
    assert room.alerted("rising")[-1] == 11


def test_a_budget_of_nothing_pushes_nothing(db):
    room = Newsroom(db, daily_budget=0)
    room.report(1, MANY)
    assert pushes(room) == []


def test_the_bar_settles_where_the_budget_goes_to_the_biggest(db):
    room = Newsroom(db, daily_budget=4)
    sizes = {topic: 6 if topic % 8 == 0 else 3 for topic in range(1, 481)}  # 3 big ones a day, and 21 small
    for topic, size in sizes.items():
        room.report(topic, MANY[:size], minutes=60 / size)
    pushed = [topic for topic in room.alerted("rising") if topic > 240]
    assert sum(sizes[topic] == 6 for topic in pushed) >= 27
    assert len(pushed) <= 40


def test_a_first_busy_day_does_not_spend_its_budget_in_an_hour(db):
    room = Newsroom(db)
    room.other_news(100, minutes=0.1)
    for topic in range(1, 10):
        room.report(topic, "abc")
    assert room.alerted("rising") == [1, 2, 3]


def test_a_fast_new_topic_is_an_early_bet_and_a_slow_one_waits_for_more_publishers(db):
    room = with_bars(db, sure=5, early=3.5)
    room.report(1, "abcd", minutes=40)
    assert outcome(room, 1) == "slow"
    room.report(2, "abcd", minutes=5)
    room.report(1, "efg", minutes=5)
    assert [(push.topic, len(push.publishers)) for push in pushes(room)] == [(2, 4), (1, 7)]
    assert [outcome(room, topic) for topic in (2, 1)] == ["early", "sure"]


@pytest.mark.parametrize(
    ("factor", "title", "kinds"),
    [
        (2, "three bodies found under crane", ["rising", "escalation"]),
        (2, "crane collapses", ["rising"]),
        (3, "three bodies found under crane", ["rising"]),
        (None, "three bodies found under crane", ["rising"]),
    ],
)
def test_a_grown_topic_escalates_once_and_only_with_something_new(db, factor, title, kinds):
    room = with_bars(db, sure=4.5, early=2, escalate_factor=factor, restarting=True)
    room.report(1, "abc", "crane collapses")
    room.report(1, "defg", title)
    assert [push.kind for push in pushes(room)] == kinds
    if "escalation" in kinds:
        assert (pushes(room)[1].title, pushes(room)[1].evidence.details) == (
            title,
            ("Grown from 3 to 7 reports",),
        )
        room.report(1, "hijk", "harbour master arrested")
        assert len(pushes(room)) == 2


def test_an_event_that_stays_inside_a_pushed_topic_is_told_once_in_its_own_words(db):
    room = Newsroom(db, restarting=True)
    room.report(1, "abcd", "regatta opens on saturday with a record fleet")
    room.report(1, "x", "regatta weather outlook", minutes=600, url="https://x.example/stray")
    for publisher in "efghij":
        link = f"https://{publisher}.example/"
        room.report(1, publisher, "grandstand collapses at regatta", minutes=10, url=link)
    _, second = pushes(room)
    assert (second.kind, second.title) == ("rising", "grandstand collapses at regatta")
    assert (second.summary, second.first) == ("3 publishers in 20 minutes", "e")
    assert sorted(second.links) == [f"https://{publisher}.example/" for publisher in "efg"]


@pytest.mark.parametrize(("bar", "told"), [(2.3, [1]), (3.5, [])])
def test_a_story_that_grew_big_slowly_is_told_once_unless_the_feeds_are_busy(db, bar, told):
    room = with_bars(db, sure=bar, early=bar, restarting=True)
    title = "selwyn labs shows its new chip"
    room.report(1, "ab" * 4, title)
    room.other_news(1, minutes=7 * 60)
    room.report(1, "cdefgh", title, minutes=5)
    assert room.alerted("rising") == told


def test_an_event_in_fragments_is_told_once(db):
    room = Newsroom(db)
    room.report(1, "abc", "crane collapses at selwyn harbour")
    room.report(2, "def", "selwyn harbour crane collapses overnight")
    assert room.alerted("rising") == [1]
    assert "the push on topic 1 had told it" in explain(closest(topic_candidates(db, 2)))


@pytest.mark.parametrize(("hours", "publishers", "told"), [(1, 7, [1]), (20, 6, [1]), (20, 7, [1, 2])])
def test_the_push_of_a_preview_does_not_silence_a_huge_event_a_day_later(db, hours, publishers, told):
    room = Newsroom(db)
    room.report(1, "abc", "selwyn harbour blockade")
    room.other_news(1, minutes=60 * hours)
    room.report(2, MANY[:publishers], "selwyn harbour blockade")
    assert room.alerted("rising") == told


def test_the_same_kind_of_event_in_another_place_is_news(db):
    room = Newsroom(db)
    room.report(1, "abc", "strong earthquake kills dozens peru lima")
    room.report(2, "abcd", "strong earthquake kills dozens japan sendai", minutes=5)
    assert room.alerted("rising") == [1, 2]


def test_the_daily_lottery_numbers_are_not_news_but_a_fraud_in_the_lottery_is(db):
    room = Newsroom(db)
    for day in range(1, 20):
        room.report(day, "abc", f"lottery winning numbers {day}1 {day}2 {day}3 {day}4")
        room.other_news(1, minutes=1437)
    assert len(room.alerted("rising")) <= 2
    assert outcome(room, 19) == "routine"
    room.report(20, "abc", "lottery numbers rigged police arrest director")
    assert room.alerted("rising")[-1] == 20


def test_the_headline_is_of_the_outcome_and_not_of_the_preview(db):
    room = with_bars(db, sure=4, early=4)
    room.report(1, "a", "will the minister resign tonight?")
    room.report(1, "b", "minister may resign tonight", minutes=120)
    room.report(1, "cdefg", "minister quits over fraud tonight", minutes=10)
    assert [push.title for push in pushes(room)] == ["minister quits over fraud tonight"]


def test_a_tag_page_in_the_wave_does_not_give_the_headline(db):
    room = with_bars(db, sure=4, early=4)
    for number, publisher in enumerate("abcd"):
        room.report(1, publisher, " ".join(["typhoon marlin", *(f"word{number}{n}" for n in range(8))]))
    room.report(1, "e", "typhoon marlin")
    (push,) = pushes(room)
    assert len(push.publishers) == 5
    assert push.title != "typhoon marlin"


@pytest.mark.parametrize("offset", [365 * DAY, -365 * DAY], ids=["ahead", "behind"])
def test_a_poll_under_a_wrong_clock_repeats_nothing_and_blocks_nothing(db, offset):
    room = Newsroom(db, daily_budget=2, restarting=True)
    room.report(1, "abc", "crane collapses at harbour")
    room.now += offset
    room.report(2, "abc")
    room.now -= offset - HOUR
    room.report(3, "def", "crane collapses at harbour")
    room.report(4, "abc")
    room.report(5, "abc")
    assert room.alerted("rising") == [1, 2, 4]
    assert [outcome(room, topic) for topic in (3, 5)] == ["told", "budget"]


@pytest.mark.parametrize(("joins_languages", "expected"), [(True, 1), (False, 2)])
def test_the_other_language_does_not_repeat_a_push(db, joins_languages, expected):
    room = Newsroom(db)
    room.joins_languages = joins_languages
    room.report(1, "ab", "ferry aground 40")
    room.report(1, "c", "渡輪 擱淺 獲救 首報 40")
    room.report(1, "defg", "渡輪 擱淺 獲救")
    assert len(pushes(room)) == expected
