"""The coverage of a query over a period."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta, tzinfo
from heapq import nlargest
from math import inf, nextafter
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.item import DAY
from monitor.records import moment
from monitor.records.trends import CoveredStory, CoveredTopic, PublisherShare, Trend, TrendDay
from monitor.store import trends as store
from monitor.store.items import items_by_arrival, oldest_seen
from monitor.store.selection import Selection
from monitor.store.summaries import topic_row
from monitor.text.matching.finder import Finder
from monitor.text.query.tree import Query, wanted_phrases
from monitor.text.sentences import Sentence

MOST_DAYS = 36_600
LEAST_RECORDED = 0.95  # of the period before, or comparing with it would show a rise that never was
SAMPLE = 4_000  # matches, spread evenly, among which the top stories are looked for
SPARE_STORIES = 10  # counted in full besides those that are asked for, as the sample's order is rough
STORY_TOPICS = 4
TOPIC_REPORTS = 12


def trend(
    view: View,
    query: Query,
    name: str,
    start: float,
    until: float | None,
    zone_name: str | None,
    stories: int,
) -> Trend:
    zone = _zone(zone_name)
    end = min(inf if until is None else until, nextafter(view.now, inf))  # the newest item may be "now"
    days = _days(start, end, zone)
    first = oldest_seen(view.db, -inf)
    is_comparable = first is not None and start - first >= LEAST_RECORDED * (end - start)
    earlier = start - (end - start) if is_comparable else start
    midnights = (datetime.combine(day, time(), zone).timestamp() for day in days[1:])
    found = view.selector.select(query, earlier, end)
    before, *daily = found.publishers([earlier, start, *midnights, end])
    total = Counter[str | None]()
    for tally in daily:
        total.update(tally)
    return Trend(
        query=name,
        start=moment(start).astimezone(zone),
        end=moment(end).astimezone(zone),
        zone=zone_name or _local_zone(end),
        recorded_since=moment(first).astimezone(zone) if first is not None and first > start else None,
        items=total.total(),
        publishers=_publishers(total),
        before=before.total() if is_comparable else None,
        days=tuple(
            TrendDay(name, day, tally.total(), _publishers(tally))
            for day, tally in zip(days, daily, strict=True)
        ),
        shares=tuple(
            PublisherShare(publisher, items, before[publisher] if is_comparable else None)
            for publisher, items in sorted(total.items(), key=lambda pair: (-pair[1], pair[0] or ""))
        ),
        stories=_TopStories(view, query, found.since(start)).top(start, stories) if stories else (),
    )


def _zone(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise MonitorError(
            _("The time zone {name!r:.40} is unknown. Use a name like Asia/Taipei.", name=name)
        ) from None


def _local_zone(at: float) -> str:
    return Sentence("local_time", offset=f"{moment(at).astimezone():%z}")


def _days(start: float, end: float, zone: tzinfo | None) -> list[date]:
    if start >= end:
        raise MonitorError(
            _("--since is after the end of the period, {end:%Y-%m-%d %H:%M}.", end=moment(end).astimezone())
        )
    if end - start > MOST_DAYS * DAY:
        raise MonitorError(
            _("The period has {n:,.0f} days; the limit is {limit:,}.", n=(end - start) / DAY, limit=MOST_DAYS)
        )
    first, last = (moment(each).astimezone(zone).date() for each in (start, end))
    if datetime.combine(last, time(), zone).timestamp() == end:
        last -= timedelta(days=1)
    return [first + timedelta(days=number) for number in range((last - first).days + 1)]


def _publishers(tally: Mapping[str | None, int]) -> int:
    """An item without a publisher is its own."""
    return len(tally) - (None in tally) + tally.get(None, 0)


class _TopStories:
    def __init__(self, view: View, query: Query, found: Selection) -> None:
        self._view, self._found = view, found
        self._words_in: Callable[[str], set[str]] = Finder(wanted_phrases(query)).words_in_texts

    def top(self, since: float, limit: int) -> tuple[CoveredStory, ...]:
        """A series that one publisher runs alone comes after what several reported."""
        db = self._view.db
        keys = store.commonest_stories(db, self._found.sample(SAMPLE), limit + SPARE_STORIES)
        matches = {key: store.matches_in(db, key, self._found, since) for key in keys}
        chosen = nlargest(
            limit, keys, key=lambda key: (matches[key].publishers > 1, len(matches[key].topics))
        )
        return tuple(self._story(key.story, matches[key]) for key in chosen)

    def _story(self, story: int | None, matches: store.Matches) -> CoveredStory:
        sizes = Counter(matches.topics)
        largest = nlargest(4 * STORY_TOPICS, ((size, topic) for topic, size in reversed(sizes.items())))
        reports = {topic: store.reports_in(self._view.db, topic, self._found) for _, topic in largest}
        widest = nlargest(
            STORY_TOPICS, reports, key=lambda each: _publishers(Counter(reports[each].values()))
        )
        topics = tuple(self._topic(topic, reports[topic]) for topic in widest)
        return CoveredStory(self._view.shared_label(story), len(matches.topics), matches.publishers, topics)

    def _topic(self, topic: int, reports: dict[int, str | None]) -> CoveredTopic:
        """It is led by a headline that shows why it matches, and of those by the topic's own."""
        own = topic_row(self._view.db, topic).headline
        firsts = {reports[each] or each: each for each in sorted(reports, reverse=True)}
        shown = [*sorted(firsts.values())[:TOPIC_REPORTS], *({own} & reports.keys())]
        items = sorted(items_by_arrival(self._view.db, shown).values(), key=lambda item: item.time)
        lead = max(items, key=lambda item: (bool(self._words_in(item.title)), item.arrival == own))
        others = {item.publisher_key: item for item in items if item.publisher_key != lead.publisher_key}
        return CoveredTopic(topic, len(reports), len(firsts), (lead, *others.values()))
