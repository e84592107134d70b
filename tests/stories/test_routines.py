"""What recurs every day and names nobody is no story. The headlines are model-written."""

import random

import pytest

from monitor.item import DAY
from monitor.stories.routines import LEAST_TIES, Stretch, is_daily
from tests.items import START, item
from tests.stories.news import add, chatter, story_of

DAYS = 16
LOTTERY = "Winning lottery numbers drawn as jackpot {} {}"
STRIKE = "Dockers in Port Selwyn defy Ottoline Varga as {} {}"


def stream(headline):
    """Two reports a day, among other news."""
    chance, items = random.Random(0), []
    for day in range(DAYS):
        items += chatter(day, 25, START + day * DAY)
        for at in range(2):
            words = ("".join(chance.choices("bdfgklmnprtvz", k=7)) for _ in range(2))
            summary = " ".join("".join(chance.choices("bdfgklmnprtvz", k=7)) for _ in range(9))
            seen = START + day * DAY + 100 + at
            items.append(item(headline.format(*words), f"Paper {at}", seen, summary=summary))
    return items


@pytest.fixture
def lottery(db):
    add(db, stream(LOTTERY))
    (story,) = story_of(db, "lottery")
    return story


def test_a_routines_topics_stand_alone(lottery, monitor, rows):
    assert lottery not in {each.id for each in monitor.stories("52w", 1000)}
    assert {row["story"] for row in rows("export", "items") if "lottery" in row["title"]} == {None}
    topics = [each for each in monitor.topics("52w", 1000) if "lottery" in each.title]
    assert len(topics) > 1 and {(each.story, each.part_of) for each in topics} == {(None, None)}
    assert [each.label for each in monitor.trend("lottery", "52w").stories[:2]] == [None, None]


def test_it_can_be_found_and_dismissed_for_good(lottery, db, monitor, cli, rows):
    assert [row["id"] for row in rows("stories", "--routine")] == [lottery]
    assert "a routine" in cli("story", lottery).stderr
    monitor.dismiss(lottery, scope="story")
    add(db, [item(LOTTERY.format("rolls", "over"), "Paper 0", START + DAYS * DAY)])
    assert not any("lottery" in each.title for each in monitor.topics("52w", 1000))


def test_the_verdict_does_not_depend_on_restarts(db, monitor):
    items = stream(LOTTERY)
    for start in range(0, len(items), 40):
        add(db, items[start : start + 40])
    assert [each.id for each in monitor.routines("52w")] == story_of(db, "lottery")


def test_daily_news_of_someone_is_a_story(db, monitor):
    add(db, stream(STRIKE))
    (story,) = story_of(db, "Varga")
    assert db.execute("SELECT ties FROM story_memory WHERE story = ?", [story]).fetchone()[0] >= LEAST_TIES
    assert monitor.story(story).items == 2 * DAYS and not monitor.routines("52w")


@pytest.mark.parametrize(
    ("by_day", "expected"),
    [
        ([3] * 20, True),
        ([5, 5, 5, 5, 5, 0, 0] * 4, True),  # on working days
        ([9] * 6, False),  # too soon to tell
        ([0] * 18 + [9] * 10, False),  # it began
        ([1] * 12 + [60, 30] + [1] * 14, False),  # it broke
    ],
)
def test_daily_means_spread_evenly_over_the_stream(by_day, expected):
    arrivals = [100 * day + at for day, items in enumerate(by_day) for at in range(items)]
    assert is_daily(arrivals, Stretch(range(100 * len(by_day)), len(by_day) * DAY)) is expected
