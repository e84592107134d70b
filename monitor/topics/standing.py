"""Where a topic stands among the others of a period, and in which order readers get them."""

from collections.abc import Collection, Container
from heapq import nlargest
from typing import NamedTuple

from monitor.item import HOUR, SectionName
from monitor.records.news import YOUNG, Kind, Standing

MINORITY_ITEMS = 10
MINORITY_SHARE = 0.2
BIG_ITEMS = MINORITY_ITEMS / MINORITY_SHARE  # no smaller topic raises the bound
ANNOUNCING: tuple[Kind, ...] = ("emerging", "rising", "watch")


class Activity(NamedTuple):
    id: int
    gained: int  # items in the period
    size: int
    publishers: int
    born: float
    backlog: bool
    story: int | None = None
    section: SectionName | None = None
    routine: bool = False  # its story is one, so in lists it stands for itself
    interest: float = 1  # by the user's preferences


def minority_bound(biggest: int) -> float:
    """A minority topic has fewer items in a period than this, given how many the biggest has."""
    return max(MINORITY_ITEMS, MINORITY_SHARE * biggest)


class Standings:
    def __init__(
        self, active: Collection[Activity], announced: Container[int], biggest: int, start: float, end: float
    ) -> None:
        """`biggest` is the most items that a topic gained, whether or not it is among the `active`."""
        self.active, self._start, self._end = active, start, end
        self._announced = announced
        self._bound = minority_bound(biggest)

    def of(self, topic: Activity) -> Standing:
        if topic.backlog:
            return "backlog"
        if topic.born < self._start or topic.gained >= self._bound:
            return "running"
        return "emerging" if topic.id in self._announced else "new"

    def young(self, limit: int) -> list[Activity]:
        """The liveliest first."""
        young = (topic for topic in self.active if self.of(topic) in YOUNG)
        return nlargest(limit, young, key=self._liveliness)

    def others(self, limit: int) -> list[Activity]:
        """The biggest first."""
        return nlargest(limit, (topic for topic in self.active if self.of(topic) not in YOUNG), key=weight)

    def outranks_lone_reports(self, topic: Activity) -> bool:
        """Whether it comes before every topic of its list that has one publisher and was not announced."""
        return self.of(topic) == "emerging" or (topic.publishers > 1 and not topic.backlog)

    def _liveliness(self, topic: Activity) -> tuple[bool, bool, float]:
        heat = topic.publishers / (self._end - topic.born + (self._end - self._start) / 12 + HOUR)
        return topic.id in self._announced, topic.publishers > 1, heat * topic.interest


def weight(topic: Activity) -> tuple[bool, bool, float, int]:
    """Sorts by size. Lone publishers count for less, and backlog for least."""
    return not topic.backlog, topic.publishers > 1, topic.gained * topic.interest, topic.size


def is_about(matching: int, items: int) -> bool:
    """Half of a topic's items must match a query, and one stray never does."""
    return 2 * matching >= items and (matching > 1 or matching == items)
