"""How a channel is doing, and the alerts that say when pushes do not arrive."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from monitor.alerts.alert import Alert
from monitor.alerts.health import FAILURES, LISTED, OUTAGE_AFTER
from monitor.records.news import Evidence
from monitor.records.status import ChannelCondition
from monitor.text.sentences import Sentence

FailureCause = Literal[
    "message",  # the service refused this message, and may take others
    "address",  # it will take none until someone mends the address or the account
    "passing",  # it is busy, down or out of reach
    "unknown",
]


@dataclass(frozen=True)
class ChannelHealth:
    """A row of the `channels` table."""

    name: str
    address_check: int = 0  # 16 bits: enough to notice a new address, and too few to guess it from
    tried: float = 0  # the last attempt
    pause: float = 0  # seconds from then to the next
    failures: int = 0  # in a row
    failing_since: float = 0
    cause: FailureCause | None = None
    error: str | None = None
    told: bool = False  # a health alert has told of this trouble
    given_up: int = 0  # pushes that it has yet to hear that it missed

    @property
    def state(self) -> ChannelCondition:
        if not self.failures:
            return "ok"
        lasting = self.cause in ("message", "address") or self.tried - self.failing_since >= OUTAGE_AFTER
        return "failing" if lasting and self.failures >= FAILURES else "retrying"


def failing_alert(channel: ChannelHealth, now: float) -> Alert:
    evidence = Evidence(Sentence("channel_advice"), (channel.error or "",))
    return Alert("health", now, Sentence("channel_failing", name=channel.name), evidence, push=True)


def given_up_alert(channel: ChannelHealth, now: float) -> Alert:
    """Without their headlines, which may be what the service refused."""
    title = Sentence("never_reached", n=channel.given_up, name=channel.name)
    return Alert("health", now, title, Evidence(Sentence("given_up")), push=True)


def removed_alert(name: str, titles: Sequence[str], now: float) -> Alert:
    title = Sentence("never_reached", n=len(titles), name=name)
    summary = Sentence("channel_removed")
    return Alert("health", now, title, Evidence(summary, tuple(titles[-LISTED:])), push=True)
