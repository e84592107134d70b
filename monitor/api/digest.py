"""What a digest says."""

from collections.abc import Iterable, Iterator

from monitor.alerts.digest import hit_lines
from monitor.api import stories, topics
from monitor.api.shortlists import strands
from monitor.api.view import View
from monitor.item import DAY, HOUR
from monitor.records import moment
from monitor.records.digest import Digest, WatchlistHits
from monitor.records.news import DigestLine, DigestPart, StoredAlert, TopicSummary
from monitor.records.stories import StorySummary
from monitor.store import alerts, summaries
from monitor.store.digests import told_until
from monitor.store.items import item_by_arrival
from monitor.store.periods import Period
from monitor.stories.outline import latest_turn

LISTED = 5  # of the biggest, and of the new
CONSIDERED = 30
LONGEST = 7 * DAY  # of news, after an absence
LATE = 3 * HOUR  # a report may be dated so long before the period in which it was fetched
INSTANT = 1e-6  # a period includes its start, which the last digest had


def on_request(view: View, since: float | None) -> Digest:
    if since is None:
        ends = filter(None, [told_until(view.db, "command"), told_until(view.db, "schedule")])
        since = max(max(ends, default=view.now - DAY) + INSTANT, view.now - LONGEST)
    return _digest(view, since, alerts.watch_alerts(view.db, since))


def on_schedule(view: View) -> Digest:
    """It has every hit that was held for a digest, however old."""
    since = max((told_until(view.db, "schedule") or 0) + INSTANT, view.now - LONGEST)
    hits = alerts.hits_since_digest(view.db)
    return _digest(view, since, (hit for hit in hits if hit.evidence.held or hit.at.timestamp() >= since))


def watchlist_hits(view: View, since: float) -> list[WatchlistHits]:
    """A hit that was held and later pushed is there once."""
    lists: dict[str, dict[int | None, StoredAlert]] = {}
    for alert in alerts.watch_alerts(view.db, since):
        for name in alert.watchlists:
            hits = lists.setdefault(name, {})
            if alert.push or alert.topic not in hits:
                hits.pop(alert.topic, None)
                hits[alert.topic] = alert
    return [WatchlistHits(name, tuple(reversed(lists[name].values()))) for name in sorted(lists)]


def _digest(view: View, since: float, hits: Iterable[StoredAlert]) -> Digest:
    watched = hit_lines(
        (hit for hit in hits if not hit.evidence.dismissed),
        lambda topic: summaries.topic_row(view.db, topic).publishers,
    )
    return Digest(moment(since), moment(view.now), (*_news(view, since), *watched))


def _news(view: View, since: float) -> Iterator[DigestLine]:
    """A story has one line, with its latest turn and all its publishers of the period.

    What a lone publisher reports is left out, unless there is nothing else.
    """
    front = stories.front_page(view, since, CONSIDERED)
    running = [each.latest if isinstance(each, StorySummary) else each for each in front.running]
    reach = {each.latest.id: each.publishers for each in front.running if isinstance(each, StorySummary)}

    def gained(topic: TopicSummary) -> int:
        return sum(time.timestamp() >= since for time in topic.times)

    def breadth(topic: TopicSummary) -> float:
        publishers = reach.get(topic.id) or min(topic.publishers, gained(topic))
        return publishers * view.preferences.of_section(topic.section)

    # After a sleep, backlog is most of the news, and only its dates tell what is recent.
    running.sort(
        key=gained if any(topic.standing == "backlog" for topic in running) else breadth, reverse=True
    )
    new = sorted(front.new, key=lambda topic: -topic.publishers)
    least = 2 if any(topic.publishers > 1 for topic in running + new) else 1
    followed = _followed(view, since)
    told = set(map(_strand, followed))

    def choose(part: DigestPart, candidates: list[TopicSummary]) -> list[DigestLine]:
        lines = list[DigestLine]()
        for topic in candidates:
            is_news = topic.times[-1].timestamp() >= since - LATE and topic.publishers >= least
            if len(lines) < LISTED and is_news and _strand(topic) not in told:
                told.add(_strand(topic))
                lines.append(_line(view, part, topic, reach.get(topic.id, topic.publishers)))
        return lines

    yield from choose("biggest", running)
    yield from choose("new", new)
    yield from (_line(view, "followed", topic, topic.publishers) for topic in followed)


def _strand(topic: TopicSummary) -> int:
    return topic.story or -topic.id


def _followed(view: View, since: float) -> list[TopicSummary]:
    """The latest turn of each followed story that gained items."""
    if not view.labels.any("follow"):
        return []
    period = Period(since, view.now)
    active = view.active(period)
    followed = (each for each in active if view.labels.has("follow", each.id, each.story))
    return [topics.in_period(view, latest_turn(each), period) for each in strands(followed, routines=True)]


def _line(view: View, part: DigestPart, topic: TopicSummary, publishers: int) -> DigestLine:
    lead = item_by_arrival(view.db, summaries.topic_row(view.db, topic.id).headline)
    return DigestLine(part, topic.title, topic.id, publishers, lead.link if lead else None)
