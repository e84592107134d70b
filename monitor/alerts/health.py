"""The health alert: told once when a feed has long been dead or stale, or when every feed fails."""

from collections.abc import Sequence
from typing import NamedTuple

from monitor.alerts.alert import Alert, counted, duration
from monitor.item import HOUR

DEAD_AFTER = 12 * HOUR
OUTAGE_AFTER = HOUR / 4
FAILURES = 2  # in a row, so that a laptop's first try on waking does not count
LISTED = 5

OUTAGE = 0  # stands for all feeds, among their ids
# Each trouble that the user knows of, and when it ended. Only an outage is remembered past its end.
Troubles = dict[int, float | None]


class FeedRecord(NamedTuple):
    id: int
    address: str
    state: str  # 'ok', 'waiting', 'failing', 'stale' or 'gone'
    added: float
    last_poll: float | None
    last_success: float | None
    last_new_item: float | None
    failures: int
    error: str | None


def assess(feeds: Sequence[FeedRecord], known: Troubles, now: float) -> tuple[Troubles, Alert | None]:
    """The troubles to remember from now on, and an alert if any of them is new."""
    if _all_fail(feeds, now):
        ongoing = OUTAGE in known and known[OUTAGE] is None
        advice = "Check the network, or set fetch.proxy"
        return known | {OUTAGE: None}, None if ongoing else _alert(
            "No feed can be reached", advice, feeds, now
        )
    troubles: Troubles = {feed.id: None for feed in feeds if feed.id in known and feed.state != "ok"}
    if OUTAGE in known:
        troubles[OUTAGE] = known[OUTAGE] or now
    # After an outage, a feed that has not had its next turn yet says nothing about itself.
    outage_ended = troubles.get(OUTAGE) or 0
    new = [feed for feed in feeds if feed.id not in known and _in_trouble(feed, outage_ended, now)]
    if not new:
        return troubles, None
    title = f"{counted(len(new), 'feed')} stopped bringing news"
    return troubles | {feed.id: None for feed in new}, _alert(title, "monitor feeds list shows all", new, now)


def _all_fail(feeds: Sequence[FeedRecord], now: float) -> bool:
    return bool(feeds) and all(
        feed.state == "gone" or _failing_for(feed, OUTAGE_AFTER, now) for feed in feeds
    )


def _in_trouble(feed: FeedRecord, outage_ended: float, now: float) -> bool:
    dead = _failing_for(feed, DEAD_AFTER, now) and (feed.last_poll or 0) > outage_ended
    return dead or feed.state in ("gone", "stale")


def _failing_for(feed: FeedRecord, seconds: float, now: float) -> bool:
    return feed.failures >= FAILURES and now - (feed.last_success or feed.added) >= seconds


def _alert(title: str, summary: str, feeds: Sequence[FeedRecord], now: float) -> Alert:
    details = [
        f"{feed.address}: nothing new for {duration(now - (feed.last_new_item or feed.added))}"
        if feed.state == "stale"
        else f"{feed.address}: {feed.error}"
        for feed in feeds[:LISTED]
    ]
    evidence = {"summary": summary, "details": details, "feeds": [feed.id for feed in feeds]}
    return Alert("health", now, title, evidence, push=True)
