"""A feed's standing, and how a poll changes it: when to ask again, and what counts as backlog."""

import random
from dataclasses import dataclass, replace

from monitor.feeds.entry import Busy, Entry, FeedError, Gone
from monitor.item import DAY, HOUR

JITTER = 0.1
LONGEST_BACKOFF = HOUR
LONGEST_RETRY_AFTER = 2 * DAY
OUTAGE = HOUR  # of not hearing from a feed, or three of its intervals if that is more
FRESH = HOUR / 2  # an entry this young, or younger than one interval, is news even after an outage
ARCHIVE_AGE = DAY
ARCHIVE_SIZE = 50  # more undated new entries in one reply are not all news


@dataclass(frozen=True, slots=True)
class FeedState:
    """A row of the `feeds` table."""

    id: int
    fingerprint: str
    paused: bool
    due: float
    retry_after: float
    last_poll: float | None
    last_success: float | None
    last_new_item: float | None
    last_download: float | None
    seconds: float
    failures: int
    error: str | None
    etag: str | None
    modified: str | None
    digest: str | None
    set_back_from: float | None  # the last success before the clock went back, in case that was the error

    def is_held(self, now: float) -> bool:
        """Whether the server has asked us to stay away."""
        return self.paused or 0 < self.retry_after - now <= LONGEST_RETRY_AFTER

    def conditions(self, now: float) -> dict[str, str]:
        """The headers of a conditional request. None once a day, since some servers say 304 for ever."""
        if self.last_download is None or not 0 <= now - self.last_download < DAY:
            return {}
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}

    def succeeded(self, now: float, interval: float) -> "FeedState":
        # A wrong clock must not leave the feed looking stale, or fresh for ever.
        last_new_item = self.last_new_item and min(self.last_new_item, now)
        if last_new_item and self._last_heard(now) == self.set_back_from:
            last_new_item = max(last_new_item, self.set_back_from)
        went_back = self.last_success is not None and self.last_success > now
        return replace(
            self,
            due=now + _jittered(interval),
            retry_after=0,
            last_poll=now,
            last_success=now,
            last_new_item=last_new_item,
            failures=0,
            error=None,
            set_back_from=self.last_success if went_back else self.set_back_from,
        )

    def interval_between_runs(self, now: float, configured: float) -> float:
        """The interval of a feed that is polled when the user's own scheduler says, as by cron."""
        waited = now - ((self.last_poll or now) if self.failures else self._last_heard(now))
        return max(configured, min(waited, ARCHIVE_AGE))

    def failed(self, error: FeedError, now: float, interval: float) -> "FeedState":
        backoff = max(interval, min(interval * 2 ** min(self.failures, 20), LONGEST_BACKOFF))
        retry_after = now + min(error.seconds, LONGEST_RETRY_AFTER) if isinstance(error, Busy) else 0
        return replace(
            self,
            paused=isinstance(error, Gone),
            due=max(now + _jittered(backoff), retry_after),
            retry_after=retry_after,
            last_poll=now,
            failures=self.failures + 1,
            error=error.message,
        )

    def backlog(self, new: list[Entry], now: float, interval: float) -> list[bool]:
        """For each new entry of one reply: is it only new to us?"""
        if self.last_success is None:
            return [True] * len(new)
        catching_up = now - self._last_heard(now) > max(OUTAGE, 3 * interval)
        oldest = max(FRESH if catching_up else ARCHIVE_AGE, (1 + JITTER) * interval)
        flood = sum(entry.time(now) is None for entry in new) > ARCHIVE_SIZE

        def is_backlog(entry: Entry) -> bool:
            if (time := entry.time(now)) is not None:
                return now - time > oldest
            long_ago = entry.published is not None and now - entry.published > max(ARCHIVE_AGE, oldest) + DAY
            return catching_up or flood or long_ago

        return [is_backlog(entry) for entry in new]

    def _last_heard(self, now: float) -> float:
        """When the feed last answered, going by the clock as it is now."""
        times = (self.last_success, self.set_back_from)
        return max((time for time in times if time is not None and time <= now), default=now)


def _jittered(seconds: float) -> float:
    return seconds * random.uniform(1 - JITTER, 1 + JITTER)
