"""The health of feeds, and its alert: told once when a feed has long been dead or stale, or when all fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from monitor.alerts.alert import Alert
from monitor.item import DAY, HOUR
from monitor.records.news import Evidence
from monitor.records.status import FeedCondition
from monitor.text.sentences import Sentence

STALE_AFTER = 14 * DAY
DEAD_AFTER = 12 * HOUR
OUTAGE_AFTER = HOUR / 4
FAILURES = 2  # in a row, so that a laptop's first try on waking does not count
LISTED = 5
NO_FEED_REACHED = Sentence("no_feed_reached")


@dataclass(frozen=True)
class FeedHealth:
    id: int
    fingerprint: str
    address: str
    publisher: str
    paused: bool
    added: float
    due: float
    last_poll: float | None
    last_success: float | None
    last_new_item: float | None
    failures: int
    error: str | None

    @property
    def state(self) -> FeedCondition:
        if self.paused:
            return "gone"
        if self.failures:
            return "failing"
        if self.last_success is None:
            return "waiting"
        return "stale" if self.last_success - (self.last_new_item or self.added) > STALE_AFTER else "ok"


@dataclass(frozen=True)
class Troubles:
    """What the user has been told of."""

    feeds: frozenset[int] = frozenset()
    outage: bool = False  # of every feed, and still going on
    outage_ended: float = 0  # the last one


def assess(feeds: Sequence[FeedHealth], known: Troubles, now: float) -> tuple[Troubles, Alert | None]:
    """The troubles to remember from now on, and an alert if any of them is new."""
    if _all_fail(feeds, now):
        alert = _alert(Sentence("outage"), Sentence("outage_advice"), feeds, now)
        return replace(known, outage=True), None if known.outage else alert
    lasting = {feed.id for feed in feeds if feed.id in known.feeds and feed.state != "ok"}
    # After an outage, a feed that has not had its next turn yet says nothing about itself.
    outage_ended = now if known.outage else known.outage_ended
    new = [feed for feed in feeds if feed.id not in known.feeds and _in_trouble(feed, outage_ended, now)]
    troubles = Troubles(frozenset(lasting | {feed.id for feed in new}), outage_ended=outage_ended)
    title = Sentence("feeds_stopped", n=len(new))
    return troubles, _alert(title, Sentence("feeds_advice"), new, now) if new else None


def _all_fail(feeds: Sequence[FeedHealth], now: float) -> bool:
    return bool(feeds) and all(
        feed.state == "gone" or _failing_for(feed, OUTAGE_AFTER, now) for feed in feeds
    )


def _in_trouble(feed: FeedHealth, outage_ended: float, now: float) -> bool:
    dead = _failing_for(feed, DEAD_AFTER, now) and (feed.last_poll or 0) > outage_ended
    return dead or feed.state in ("gone", "stale")


def _failing_for(feed: FeedHealth, seconds: float, now: float) -> bool:
    return feed.failures >= FAILURES and now - (feed.last_success or feed.added) >= seconds


def _alert(title: str, summary: str, feeds: Sequence[FeedHealth], now: float) -> Alert:
    def line(feed: FeedHealth) -> Sentence:
        silence = now - (feed.last_new_item or feed.added)
        trouble = Sentence("silence", seconds=round(silence)) if feed.state == "stale" else feed.error
        return Sentence("feed_trouble", publisher=feed.publisher, address=feed.address, trouble=trouble)

    details = tuple(map(line, feeds[:LISTED]))
    return Alert("health", now, title, Evidence(summary, details), push=True)
