"""One summary in place of the pushes that a first fetch or an outage would cause."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from monitor.alerts.alert import Alert
from monitor.item import HOUR
from monitor.records.news import Evidence, Hit
from monitor.text.sentences import Sentence

SETTLE = HOUR / 4  # feeds answer at different times, and all belong in the one summary
SPACING = 12 * HOUR  # between the pushes of summaries that hold no watchlist hit
LISTED = 5  # topics; every hit is listed


class Backlog:
    def __init__(self, held: list[Alert], last_pushed: float | None) -> None:
        self.held = held  # the alerts on backlog since the last summary
        self._last_pushed = last_pushed

    def record(self, alerts: list[Alert]) -> None:
        """A busy word's hit waits for a digest, or old items would bring a summary every quarter hour."""
        self.held += [alert for alert in alerts if alert.evidence.backlog and not alert.evidence.held]

    def has_hits(self) -> bool:
        return any(alert.kind == "watch" for alert in self.held)

    def is_settled(self, now: float) -> bool:
        """Whether the summary is due. A clock that was set back does not put it off."""
        return bool(self.held) and abs(now - self.held[0].at) >= SETTLE

    def sum_up(self) -> Alert:
        """The summary takes the time of its last alert, so it is the same whatever prompted it."""
        held, self.held = self.held, []
        at, watched = held[-1].at, [alert for alert in held if alert.kind == "watch"]
        others = _biggest([alert for alert in held if not alert.evidence.muted], but=watched)
        hits = [
            Hit(name, alert.title, alert.topic, next(iter(alert.evidence.links), None))
            for alert in watched
            for name in alert.evidence.watchlists
        ]
        evidence = _evidence(_in_turn(hits), others[: max(0, LISTED - len(hits))])
        is_spaced = self._last_pushed is None or abs(at - self._last_pushed) >= SPACING
        push = bool(hits) or (bool(others) and is_spaced)
        if push:
            self._last_pushed = at
        return Alert("backlog", at, _title(held), evidence, push)


def described(hits: list[Hit]) -> tuple[str, Evidence]:
    """A summary of these alone."""
    return _title(hits), _evidence(hits, [])


def _title(told: Sequence[Alert | Hit]) -> str:
    return Sentence("caught_up", n=len({each.topic for each in told}))


def _evidence(hits: list[Hit], others: list[Alert]) -> Evidence:
    counts = Counter(hit.watchlist for hit in hits)
    lead = tuple(Sentence("hits", n=count, name=name) for name, count in counts.items())
    lines = [Sentence("hit_line", name=hit.watchlist, title=hit.title, topic=hit.topic) for hit in hits]
    return Evidence(
        Sentence("backlog_hits", hits=Sentence("list", parts=lead)) if lead else Sentence("backlog"),
        (*lines, *(Sentence("topic_line", title=alert.title, topic=alert.topic) for alert in others)),
        links=tuple(dict.fromkeys(hit.link for hit in hits if hit.link))[:LISTED],
        watchlists=tuple(counts),
        hits=tuple(hits),
    )


def _biggest(alerts: list[Alert], but: list[Alert]) -> list[Alert]:
    """One alert a topic, the biggest first."""
    chosen: dict[int | None, Alert] = {}
    for alert in sorted(alerts, key=lambda alert: (-len(alert.items), -alert.at)):
        chosen.setdefault(alert.topic, alert)
    for alert in but:
        chosen.pop(alert.topic, None)
    return list(chosen.values())


def _in_turn(hits: list[Hit]) -> list[Hit]:
    """The newest first, from each list in turn: a chat message is short, and a busy list must not fill it."""
    lists: dict[str, list[Hit]] = {}
    for hit in reversed(hits):
        lists.setdefault(hit.watchlist, []).append(hit)
    return list(filter(None, chain.from_iterable(zip_longest(*lists.values()))))
