"""Telling a story from a routine, such as the weather, the closing bell or the lottery.

A story is about someone or somewhere, or else it breaks and fades. A routine has neither a name that ties its
topics together nor a time of its own: it comes every day, and did so before anyone looked.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from monitor.item import DAY

LOOK_BACK = 28 * DAY
LEAST_TIES = 10
LEAST_ITEMS = 15
MOST_NAMED = 0.28  # of the likeness that tied its topics to it
LEAST_DAYS = 6  # that its items fill evenly
LEAST_SHARE = 0.55  # of all days


class Stretch(NamedTuple):
    """The stream, from `LOOK_BACK` before a story's last item or else from its own start."""

    arrivals: range
    seconds: float


def is_nameless(ties: int, named: float) -> bool:
    return ties >= LEAST_TIES and named < MOST_NAMED * ties


def is_daily(arrivals: Collection[int], stream: Stretch) -> bool:
    """A day is an equal share of the stream's items, so weekends and outages count for little."""
    days, items = round(stream.seconds / DAY), len(arrivals)
    if days <= LEAST_DAYS or items < LEAST_ITEMS:
        return False
    by_day = Counter(stream.arrivals.index(each) * days // len(stream.arrivals) for each in arrivals)
    # If it filled so many days evenly, two of its items would share a day as often as they do.
    filled = items * (items - 1) / (sum(count * (count - 1) for count in by_day.values()) or 1)
    return filled >= max(LEAST_DAYS, LEAST_SHARE * days)
