"""Which watched words are busy, and how many pushes they may still have today."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from monitor.alerts.alert import Alert
from monitor.item import DAY, HOUR
from monitor.records.news import WatchedWord

WEEK = 7 * DAY
BURSTS = ((12 * HOUR, 3), (DAY, 5))  # so many alerts in such a time make a word busy
BUSY_WEEK = 18  # and so many in a week show that it is no passing burst
QUIET_DAY = 5  # until the day has had this many watch pushes, a burst is not held
BEST_A_DAY = 6  # pushes for all busy words together


class Ration:
    """It knows nothing but the last week's watch alerts, so a restart changes no decision."""

    def __init__(self, past: Iterable[Alert]) -> None:
        self._alerted = defaultdict[WatchedWord, deque[float]](deque)
        self._pushes = deque[Alert]()
        for alert in past:
            self.record(alert)

    def record(self, alert: Alert) -> None:
        for word in alert.evidence.words:
            times = self._alerted[word]
            times.append(alert.at)
            while alert.at - times[0] >= WEEK:
                times.popleft()
        if alert.push:
            self._pushes.append(alert)
            while alert.at - self._pushes[0].at >= DAY:
                self._pushes.popleft()

    def is_busy(self, word: WatchedWord, now: float) -> bool:
        return any(self._alerts(word, now, span) >= most for span, most in (*BURSTS, (WEEK, BUSY_WEEK)))

    def lets_burst_pass(self, word: WatchedWord, now: float) -> bool:
        """A rare name's big day looks like a busy name's first one."""
        return self._alerts(word, now, WEEK) < BUSY_WEEK and not _reaches(self._today(now), QUIET_DAY)

    def publishers_for_best(self, words: list[WatchedWord], now: float, least: int) -> int | None:
        """How many publishers a busy word's topic needs for a push, or None if the day's are spent.

        Each push on the word doubles that for a day, so the bar settles where its few biggest topics are.
        """
        best = (each for each in self._today(now) if all(self.is_busy(w, now) for w in each.evidence.words))
        if _reaches(best, BEST_A_DAY):
            return None
        pushed = [alert.evidence.words for alert in self._today(now)]
        return least * 2 ** min(sum(word in each for each in pushed) for word in words)

    def has_pushed(self, watchlist: str, now: float, span: float) -> bool:
        """Within a day at most."""
        return any(
            watchlist in each.evidence.watchlists and now - each.at < span for each in self._today(now)
        )

    def _alerts(self, word: WatchedWord, now: float, span: float) -> int:
        """Counted only as far as any rule needs."""
        count = 0
        for time in reversed(self._alerted.get(word, ())):
            if count == BUSY_WEEK or now - time >= span:
                break
            count += time <= now
        return count

    def _today(self, now: float) -> Iterator[Alert]:
        return (alert for alert in self._pushes if 0 <= now - alert.at < DAY)


def _reaches(alerts: Iterator[Alert], count: int) -> bool:
    """It looks no further: a list of thousands of rare words has as many pushes a day."""
    return len(list(islice(alerts, count))) == count
