"""Whether a watchlist matches far more of the news than it usually does."""

from bisect import bisect_left
from collections.abc import Mapping

from monitor.item import DAY, HOUR
from monitor.text.sentences import Sentence
from monitor.topics.topic import Member

RECENT = 3 * HOUR
LEAST_ITEMS = 5
LEAST_PAST = DAY
REST = 12 * HOUR  # after a spike's alert


def spike(hits: list[int], window: Mapping[int, Member], oldest: Member, factor: float) -> str | None:
    """The spike in words, if the last of `hits`, which are arrivals in order, makes one.

    It compares shares of all items, so a busy time of day or an added feed is no spike.
    """
    latest = hits[-1]
    start = window[latest].item.seen - RECENT
    if start - oldest.item.seen < LEAST_PAST:
        return None
    arrivals = range(oldest.arrival, latest + 1)
    past_items = bisect_left(arrivals, start, key=lambda arrival: window[arrival].item.seen)
    split = bisect_left(hits, oldest.arrival + past_items)
    past, recent = split - bisect_left(hits, oldest.arrival), len(hits) - split
    usual = past * (len(arrivals) - past_items) / max(past_items, 1)
    if recent < max(LEAST_ITEMS, factor * usual):
        return None
    return Sentence("spike", items=recent, hours=RECENT / HOUR, usual=usual)
