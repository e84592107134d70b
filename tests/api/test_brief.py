import pytest

from monitor.alerts.settings import WordRule
from monitor.api import brief
from monitor.item import DAY, HOUR
from monitor.records import moment
from tests.newsroom import NOW


@pytest.fixture
def gather(monitor, news):
    """The days up to NOW. A later item moves the database's own "now" past them."""

    def gather(days=1):
        news.topic("Tomorrow", hours_old=-24)
        return monitor.brief(moment(NOW - days * DAY), moment(NOW))

    return gather


def titles(cards):
    return [card.topic.title for card in cards]


def test_small_announced_topics_lead_and_the_newest_come_first(gather, news):
    news.topic("Grew big", 30, alert="rising")
    news.topic("Announced", 6, alert="emerging")
    news.topic("Pushed", 3, hours_old=23, alert="rising")
    news.topic("Archive", 40, backlog=True, alert="emerging")
    news.topic("Never announced", 2)
    news.topic("Yesterday", 9, hours_old=30, alert="emerging")
    found = gather()
    assert titles(found.emerging) == ["Announced", "Pushed"]
    assert titles(found.biggest) == ["Grew big", "Never announced", "Archive"]
    assert (found.items, found.publishers, found.topics) == (81, 40, 5)


def test_an_alert_follows_its_topic_into_a_merge(gather, news):
    survivor = news.topic("Survivor", 2, alert="emerging")
    news.merge(news.topic("Fragment", 3, alert="rising"), survivor)
    (card,) = gather().emerging
    assert (card.topic.id, card.items, card.publishers) == (survivor, 5, 3)


def test_a_card_counts_only_the_period(gather, news):
    topic = news.topic("Trial", 4, hours_old=40)
    for publisher, hours in [("A", 23.9), ("B", 12.1), ("A", 2), ("C", -1)]:
        news.report(topic, "Trial", publisher, NOW - hours * HOUR)
    news.report(topic, "Trial", "Late", NOW - HOUR, published=NOW - 30 * HOUR)
    (card,) = gather().biggest
    assert (card.items, card.publishers) == (4, 3)
    assert [item.publisher for item in card.so_far.reports][::4] == ["Outlet 0", "Late"]
    assert card.running_total[::12] == [1, 2, 3, 3, 4]


def test_a_past_period_shows_what_was_small_then(gather, news):
    topic = news.topic("Leak", 3, alert="emerging")
    for number in range(20):
        news.report(topic, "Leak", f"Later {number}", NOW + HOUR)
    assert titles(gather().emerging) == ["Leak"]


def test_every_list_is_bounded(gather, news, monkeypatch):
    for name in ("EMERGING", "ALSO_EMERGING", "BIGGEST", "CARD_REPORTS", "OTHERS"):
        monkeypatch.setattr(brief, name, 2)
    for number in range(9):
        news.topic(f"Story {number}", 5, alert="emerging")
    found = gather()
    lists = [found.emerging, found.also_emerging, found.biggest, found.others]
    assert (found.emerged, [*map(len, lists)]) == (9, [2, 2, 2, 2])
    assert (len(found.biggest[0].so_far.reports), found.biggest[0].publishers) == (2, 5)


def test_a_map_of_another_time_is_left_out(gather, news):
    news.snapshot({"old": news.topic("Old", hours_old=60)})
    news.topic("New")
    assert gather().mapped is None
    assert gather(days=3).mapped.topics[0][0].headline.text == "Old"


def test_a_topic_is_on_the_map_where_most_of_it_lies(gather, news):
    ferry, chips = news.topic("Ferry aground", 3), news.topic("Chip plant opens")
    news.snapshot({"ferry": ferry, "chips": chips})
    news.change("UPDATE snapshot_nodes SET members = iif(node, '[3, 4]', '[1, 2]')")
    listed = [[each.headline.text for each in on_node] for on_node in gather().mapped.topics]
    assert listed == [["Ferry aground"], ["Chip plant opens"]]


def test_the_map_and_the_totals_leave_out_what_the_user_hides(gather, news, monitor):
    topics = {title: news.topic(title, 3) for title in ("Ferry", "Lottery draw", "Cup final", "Gossip")}
    news.snapshot(topics)
    news.change("UPDATE topics SET section = 'sport' WHERE id = ?", topics["Cup final"])
    monitor.hide_muted([WordRule(any=("lottery",))])
    monitor.prefer("none", "sport")
    monitor.dismiss(topics["Gossip"])
    found = gather()
    assert [each.headline.text for on_node in found.mapped.topics for each in on_node] == ["Ferry"]
    assert (found.topics, found.items) == (1, 3)


def test_an_item_without_a_title_still_links_its_headline(gather, news):
    topic = news.topic("Dam gates open", 0)
    news.report(topic, "", "A", summary="Something else", url="https://example.org/other")
    news.report(topic, "", "B", summary="Dam gates open", url="https://example.org/dam")
    assert gather().biggest[0].headlines == (("Dam gates open", "https://example.org/dam"),)


def test_a_story_has_one_card_with_its_latest_turn(news, gather):
    news.topic("Storm nears", 14, hours_old=9)
    news.topic("Storm lands", 12, hours_old=3)
    news.topic("A column on the storm", 1, hours_old=2)
    news.topic("Storm closes a school", 3, alert="emerging")
    news.change("UPDATE topics SET story = 7")
    news.topic("Bank fails", 20)
    found = gather()
    assert titles(found.biggest) == ["Storm lands", "Bank fails"]
    assert [card.running_total[-1] for card in found.biggest] == [30, 20]
    assert [turn.text for turn in found.biggest[0].other_turns] == ["Storm nears", "Storm closes a school"]
    assert found.emerging[0].topic.part_of == found.biggest[0].story.label
