"""The top of a period's lists, without reading all of its topics: a busy week has tens of thousands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from monitor.api.view import View
from monitor.store import periods
from monitor.store.periods import Among, Period
from monitor.topics.standing import Activity, Standings, minority_bound, weight

FIRST_STRANDS = 50  # that are read at once; each further batch is GROWTH times as many
GROWTH = 4

Strand = list[Activity]  # the topics of one story that gained items in a period


class _Size(NamedTuple):
    fresh: bool
    shared: bool  # by several publishers
    gained: float
    items: int
    seniority: int  # which no two strands share


def front_topics(view: View, period: Period, young: int, others: int) -> list[Activity]:
    """Up to so many young topics, and then so many of the others.

    The announced lead the young, and those of several publishers come next in both lists.
    """

    def chosen(standings: Standings) -> list[Activity]:
        return standings.young(young) + standings.others(others)

    announced = view.announced(period)
    if not others:
        found = chosen(view.standings(period, Among(topics=announced)))
        if len(found) == young:
            return found
    found = chosen(likely := view.standings(period, Among(publishers=2, topics=announced)))
    if len(found) == young + others and all(map(likely.outranks_lone_reports, found)):
        return found
    return chosen(view.standings(period))


def strands(active: Iterable[Activity], *, routines: bool = False) -> list[Strand]:
    """The biggest first. A series that one publisher runs alone counts for less, and backlog for least.

    A routine's topics each stand alone, unless `routines` are wanted.
    """
    return [strand for _, strand in sorted(_sized(active, routines), reverse=True)]


def leading_strands(view: View, period: Period) -> Iterator[Strand]:
    """The `strands` of a whole period, read only as far as the caller goes."""
    return _leading(view, period, periods.strand_ceilings(view.db, period))


def running_strands(view: View, period: Period) -> Iterator[Strand]:
    """Likewise, those with a topic that is not young. In a long period, few have one."""
    is_young = view.young_in(period)
    likely = periods.strand_ceilings(view.db, period, minority_bound(view.most_gained(period)))
    return (strand for strand in _leading(view, period, likely) if not all(map(is_young, strand)))


def _leading(view: View, period: Period, ceilings: Iterator[tuple[int, int]]) -> Iterator[Strand]:
    count = FIRST_STRANDS
    waiting: list[tuple[_Size, Strand]] = []
    while batch := dict(islice(ceilings, count)):
        waiting = sorted([*waiting, *_sized(view.active(period, Among(strands=batch)), routines=False)])
        unread = min(batch.values()) * view.preferences.most_interest()
        while waiting and waiting[-1][0][:3] > (True, True, unread):
            yield waiting.pop()[1]
        count *= GROWTH
    yield from (strand for _, strand in reversed(waiting))


def _sized(active: Iterable[Activity], routines: bool) -> Iterator[tuple[_Size, Strand]]:
    by_story: defaultdict[int, Strand] = defaultdict(list)
    for topic in active:
        by_story[topic.story if topic.story and (routines or not topic.routine) else -topic.id].append(topic)
    for strand in by_story.values():
        fresh, shared, *_ = max(map(weight, strand))
        gained = sum([topic.gained * topic.interest for topic in strand if not (fresh and topic.backlog)])
        yield _Size(fresh, shared, gained, sum([topic.size for topic in strand]), -strand[0].id), strand
