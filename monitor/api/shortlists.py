"""The top of a period's lists, without reading all of its topics: a busy week has tens of thousands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from monitor.api.view import View
from monitor.store import periods
from monitor.store.periods import Among, Period
from monitor.topics.standing import Activity, Standings, weight

FIRST_STRANDS = 50  # that are read at once; each further batch is GROWTH times as many
GROWTH = 4

Strand = list[Activity]  # the topics of one story that gained items in a period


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
    by_story: defaultdict[int, Strand] = defaultdict(list)
    for topic in active:
        by_story[topic.story if topic.story and (routines or not topic.routine) else -topic.id].append(topic)
    return sorted(by_story.values(), key=_size, reverse=True)


def leading_strands(view: View, period: Period) -> Iterator[Strand]:
    """The `strands` of a whole period, read only as far as the caller goes."""
    ceilings, count, waiting = periods.strand_ceilings(view.db, period), FIRST_STRANDS, list[Strand]()
    while batch := dict(islice(ceilings, count)):
        waiting += strands(view.standings(period, Among(strands=batch)).active)
        waiting.sort(key=_size)
        unread = min(batch.values()) * view.preferences.most_interest()
        while waiting and _size(waiting[-1])[:3] > (True, True, unread):
            yield waiting.pop()
        count *= GROWTH
    yield from reversed(waiting)


def _size(strand: Strand) -> tuple[bool, bool, float, int, int]:
    fresh, shared, *_ = max(map(weight, strand))
    gained = sum([topic.gained * topic.interest for topic in strand if not (fresh and topic.backlog)])
    return fresh, shared, gained, sum([topic.size for topic in strand]), -strand[0].id
