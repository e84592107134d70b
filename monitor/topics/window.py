"""When items leave the live window."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from monitor.item import DAY, HOUR
from monitor.topics.settings import TopicSettings
from monitor.topics.topic import Member

PROBATION = HOUR


class LiveWindow:
    def __init__(self, settings: TopicSettings, earlier: Iterable[Member] = ()) -> None:
        self._span, self._most = settings.window_days * DAY, settings.window_items
        self._clock = _StreamClock(member.item.seen for member in earlier)

    def starts(self, live: Iterable[Member], new: Sequence[Member]) -> Iterator[int]:
        """For each new member, the arrival at which the window begins once it is there."""
        queue = chain(live, new)
        oldest = next(queue)
        for member in new:
            self._clock.advance(member.item.seen)
            # There is an end too, so that an item stamped far ahead by a faulty clock does not stay for ever.
            start, end = self._clock.earliest - self._span, self._clock.latest + self._span
            while oldest is not member and (
                member.arrival - oldest.arrival >= self._most or not start <= oldest.item.seen <= end
            ):
                oldest = next(queue)
            yield oldest.arrival


class _StreamClock:
    """It doubts a jump in the stream's time until the new time has lasted an hour.

    So one misdated item, or one poll under a wrong clock, does not empty the window.
    """

    def __init__(self, earlier: Iterable[float]) -> None:
        self._now: float | None = None
        self._jumped_from = self._jumped_to = self.earliest = self.latest = 0.0
        for seen in earlier:
            self.advance(seen)

    def advance(self, seen: float) -> None:
        """Afterwards the true time lies from `earliest` to `latest`."""
        if self._now is None:
            self._jumped_from = self._jumped_to = seen
        elif abs(seen - self._now) > PROBATION:
            self._jumped_from, self._jumped_to = self._now, seen
        self._now = self.earliest = self.latest = seen
        if abs(seen - self._jumped_to) <= PROBATION:
            self.earliest, self.latest = sorted((seen, self._jumped_from))
