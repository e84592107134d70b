"""Look-alike events and turns, in a tracker that has learned nothing."""

import pytest

from monitor import TopicTracker
from tests.items import START, item
from tests.topics.headlines import LOOK_ALIKES, TURNS

MINUTE, HOUR = 60, 3600


def reports(name, titles, start, every):
    return [
        item(title, f"Paper {number}", START + start + number * every, id=f"{name}{number}")
        for number, title in enumerate(titles)
    ]


def topics_of(items):
    tracker = TopicTracker()
    for each in sorted(items, key=lambda each: each.seen):
        tracker.add(each)
    return {frozenset(topic.items): topic for topic in tracker.topics()}


def ids(items):
    return frozenset(each.id for each in items)


@pytest.mark.parametrize("apart", [2 * MINUTE, 40 * MINUTE, 3 * HOUR])
@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_names_tell_look_alike_events_apart(kind, apart):
    first, second = LOOK_ALIKES[kind]
    first, second = reports("a", first, 0, 5 * MINUTE), reports("b", second, apart, 5 * MINUTE)
    assert topics_of(first + second).keys() == {ids(first), ids(second)}


def test_more_names_for_one_event_do_not_part_it():
    titles = [
        "Magnitude 6.1 earthquake strikes Peru, at least 4 dead",
        "Earthquake of magnitude 6.1 hits Arequipa, killing four",
        "Four dead as strong earthquake shakes Peru and Chile",
        "Peru earthquake: President Salcedo flies to Arequipa",
    ]
    assert len(topics_of(reports("a", titles, 0, 5 * MINUTE))) == 1


@pytest.mark.parametrize("kind", TURNS)
def test_a_turn_leaves_its_topic_with_its_first_reports_and_remembers_it(kind):
    previews, news = TURNS[kind]
    previews, news = reports("a", previews, 0, 3 * HOUR), reports("b", news, 20 * HOUR, 4 * MINUTE)
    topics = topics_of(previews + news)
    assert topics.keys() == {ids(previews), ids(news)}
    assert topics[ids(news)].parent == topics[ids(previews)].id
    assert topics[ids(previews)].parent is None


def test_a_turn_keeps_later_reports_and_is_not_merged_back():
    previews, news = TURNS["an attack at a gala"]
    later = [
        "Lindqvist Museum gala gunman named by police",
        "Evacuated guests recall gunfire at Lindqvist Museum gala",
        "Lindqvist Museum gala: what we know about the shots",
    ]
    previews = reports("a", previews, 0, 3 * HOUR)
    news = reports("b", news, 20 * HOUR, 4 * MINUTE) + reports("c", later, 22 * HOUR, 2 * HOUR)
    assert topics_of(previews + news).keys() == {ids(previews), ids(news)}


def test_one_publisher_makes_no_turn():
    previews, news = TURNS["an attack at a gala"]
    news = reports("b", news, 20 * HOUR, 4 * MINUTE)
    for each in news:
        each.publisher = "Paper 0"
    assert not any(topic.parent for topic in topics_of(reports("a", previews, 0, 3 * HOUR) + news).values())


def test_a_big_topic_in_a_file_without_times_has_no_turn():
    titles = [f"Ferry Marigold aground at Port Ansel, says report{n}" for n in range(220)]
    titles += [f"Ferry Marigold aground at Port Ansel: captain arrested, says note{n}" for n in range(12)]
    undated = [item(title, f"Paper {n % 8}", START + 7 * MINUTE, id=title) for n, title in enumerate(titles)]
    (topic,) = topics_of(undated).values()
    assert topic.parent is None


def test_one_publishers_notices_on_different_firms_are_not_an_event():
    firms = ["蓝岭科技", "恒川股份", "东澜电气", "瑞泊医药", "嘉禾食品"]
    titles = [f"{firm}：股东拟合计减持不超1.{n}8%公司股份" for n, firm in enumerate(firms)]
    notices = [item(title, "Paper 0", START + HOUR + n * MINUTE, id=title) for n, title in enumerate(titles)]
    learned = reports("a", [f"word{n} other{n} third{n}" for n in range(1500)], 0, 1)
    assert max(map(len, topics_of(learned + notices))) == 1


def test_earnings_notices_are_not_an_event():
    firms = ["蓝岭科技", "恒川股份", "东澜电气", "瑞泊医药", "嘉禾食品", "北辰材料"]
    titles = [
        f"{firm}：一季度净利润{n + 1}.{n}7亿元，同比增长{11 * n + 13}.5%" for n, firm in enumerate(firms)
    ]
    titles += [
        f"{firm} reports first-quarter profit of ${n + 2}.4 million, up {7 * n + 11}%"
        for n, firm in enumerate(["Norvane", "Altrix", "Brightwell", "Corvane", "Dunmore Steel"])
    ]
    assert max(map(len, topics_of(reports("a", titles, 0, 5 * MINUTE)))) < 3


def test_the_pronoun_us_is_not_the_country():
    titles = ["Gardeners tell us about a dry spring", "US lifts tariff on ferry engines"]
    assert len(topics_of(reports("a", titles, 0, 5 * MINUTE))) == 2


def test_one_shared_word_joins_nothing_in_a_new_database():
    titles = ["US lifts tariff on ferry engines", "U.S. Senate delays lighthouse bill"]
    assert len(topics_of(reports("a", titles, 0, 5 * MINUTE))) == 2
