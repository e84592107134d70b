"""The top of a list is the same whether or not all of the period's topics are read."""

import gc
import random

import pytest

from monitor.alerts.settings import WordRule
from monitor.api import shortlists
from monitor.api.view import View
from monitor.item import DAY, HOUR, SECTIONS
from monitor.records.news import YOUNG
from monitor.sections.preferences import Preference
from monitor.store.database import writing
from monitor.store.periods import Period
from monitor.store.preferences import save_chosen
from monitor.store.selection import Selector
from tests.newsroom import NOW

TODAY = Period(NOW - DAY, NOW)


@pytest.fixture(params=range(4))
def view(request, news, db):
    chance = random.Random(request.param)
    with writing(db):
        for _ in range(150):
            topic = news.topic(
                "Ferry aground",
                chance.choice([1, 1, 1, 2, 3, 9, 60]),
                hours_old=chance.choice([0.5, 2, 9, 24.1, 30]) + chance.random() / 10,
                alert=chance.choice([None, None, None, "emerging"]),
                backlog=chance.random() < 0.1,
            )
            story, section = chance.choice([None, chance.randint(1, 40)]), chance.choice(SECTIONS)
            news.change("UPDATE topics SET story = ?, section = ? WHERE id = ?", story, section, topic)
        for section, amount in zip(SECTIONS, ["more", "less", "none"][: request.param], strict=False):
            save_chosen(db, Preference("section", section, amount))
        save_chosen(db, Preference("publisher", "Outlet 0", ["usual", "more"][request.param % 2]))
    return View(db, lambda: NOW, lambda: False)


@pytest.mark.parametrize("hours", [(24, 0), (24, 1), (31, 24), (48, 0)], ids=str)
def test_the_leading_stories_and_the_totals_are_those_of_all(view, monkeypatch, hours):
    monkeypatch.setattr(shortlists, "FIRST_STRANDS", 2)
    period = Period(*(NOW - each * HOUR for each in hours))
    standings = view.standings(period)
    every = shortlists.strands(standings.active)
    running = [strand for strand in every if any(standings.of(topic) not in YOUNG for topic in strand)]
    assert len(every) > len(running) > 4
    assert list(shortlists.leading_strands(view, period)) == every
    assert list(shortlists.running_strands(view, period)) == running
    assert view.totals(period) == (len(standings.active), sum(topic.gained for topic in standings.active))


@pytest.mark.parametrize(("young", "others"), [(3, 0), (25, 0), (3, 3), (25, 25), (500, 0), (500, 500)])
def test_the_front_topics_are_those_of_all(view, young, others):
    every = view.standings(TODAY)
    assert shortlists.front_topics(view, TODAY, young, others) == every.young(young) + every.others(others)


def test_a_read_leaves_no_blocks_for_the_cycle_collector(news, monitor):
    """They are 12 MB for a million items, and a server reads all day."""
    news.topic("Ferry aground", 3)
    monitor.hide_muted([WordRule(any=("lottery",))])
    gc.collect()
    gc.disable()
    try:
        monitor.trend("ferry"), monitor.count("ferry lang:en", "1d"), monitor.front_page()
        assert not any(type(each) is Selector for each in gc.get_objects())
    finally:
        gc.enable()
