"""Whether the monitor is working: the daemon, each feed, and what waits to be read."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from monitor.item import DAY
from monitor.store.reading import daemon_running, stream_now

STALE_AFTER = 14 * DAY
STALLED_AFTER = 600.0  # seconds by which every feed may be late before the daemon counts as stuck
NO_FEED_REACHED = "No feed can be reached. Check the network, set `fetch.proxy`, or try `monitor demo`."

FeedState = Literal["failing", "gone", "stale", "waiting", "ok"]


@dataclass(frozen=True, slots=True)
class FeedHealth:
    id: int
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
    def state(self) -> FeedState:
        if self.paused:
            return "gone"
        if self.failures:
            return "failing"
        if self.last_success is None:
            return "waiting"
        return "stale" if self.last_success - (self.last_new_item or self.added) > STALE_AFTER else "ok"


@dataclass(frozen=True)
class Health:
    now: float
    running: bool
    feeds: list[FeedHealth]
    newest_item: float | None
    unread_alerts: int

    @property
    def states(self) -> Counter[FeedState]:
        return Counter(feed.state for feed in self.feeds)

    @property
    def troubled(self) -> int:
        return sum(feed.state not in ("ok", "waiting") for feed in self.feeds)

    @property
    def last_poll(self) -> float | None:
        return max((feed.last_poll for feed in self.feeds if feed.last_poll), default=None)

    @property
    def problem(self) -> str | None:
        """Why news may not be reaching the user, and what to do. A few bad feeds are normal."""
        if not self.running:
            return "The daemon is not running. Start it with `monitor run`."
        states = self.states
        broken = states["failing"] + states["gone"]
        if broken == len(self.feeds):
            return NO_FEED_REACHED
        if 2 * broken >= len(self.feeds):
            return f"{broken} of {len(self.feeds)} feeds are failing. `monitor feeds list` says why."
        overdue = min(feed.due for feed in self.feeds if not feed.paused)
        if self.now - max(overdue, self.last_poll or 0) > STALLED_AFTER:
            return "The daemon is running but has stopped polling. Its log says why."
        return None


def feed_health(db: Database) -> list[FeedHealth]:
    """The feeds that are in the config."""
    rows = db.execute(
        """SELECT id, address, publisher, paused, added, due, last_poll, last_success, last_new_item,
                  failures, error
           FROM feeds WHERE active ORDER BY id"""
    )
    return [FeedHealth(*row) for row in rows]


def health(db: Database, running: bool | None = None) -> Health:
    """Pass `running` if it is known: finding out takes a moment."""
    if running is None:
        running = daemon_running(db)
    newest, unread = db.execute(
        "SELECT (SELECT max(seen) FROM items), (SELECT count(*) FROM alerts WHERE NOT read)"
    ).fetchone()
    return Health(stream_now(db, running), running, feed_health(db), newest, unread)
