"""Whether the monitor is working."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from monitor.i18n import _
from monitor.records import Record
from monitor.text.wording import label, labelled

FeedCondition = Literal["failing", "gone", "stale", "waiting", "ok"]  # the worst first
ChannelCondition = Literal["failing", "retrying", "ok"]  # a failure that may yet pass is only retried


@dataclass(frozen=True)
class FeedStatus(Record):
    JSON = ("publisher", "url", "state", "last_new_item", "error")

    publisher: str
    url: str  # as it may be shown
    state: FeedCondition = "waiting"
    id: int | None = None  # none until a daemon has taken it up
    last_poll: datetime | None = None
    last_success: datetime | None = None
    last_new_item: datetime | None = None
    failures: int = 0  # in a row
    error: str | None = None


@dataclass(frozen=True)
class ChannelStatus(Record):
    name: str
    state: ChannelCondition
    waiting: int  # pushes
    failures: int  # in a row
    error: str | None

    @property
    def summary(self) -> str:
        state = label("state", self.state)
        if self.waiting:
            state = _("{state}, {n} waiting", state=state, n=self.waiting)
        return labelled(state, self.error) if self.error else state


@dataclass(frozen=True)
class Status(Record):
    JSON = (
        "healthy", "daemon", "feeds", "feeds_ok", "feeds_waiting", "feeds_failing", "feeds_gone",
        "feeds_stale", "last_poll", "newest_item", "unread_alerts", "problem", "channels",
    )  # fmt: skip

    now: datetime
    running: bool
    feeds: int
    feeds_ok: int
    feeds_waiting: int
    feeds_failing: int
    feeds_gone: int
    feeds_stale: int
    last_poll: datetime | None
    newest_item: datetime | None
    unread_alerts: int
    problem: str | None  # why news may not be reaching the user, and what to do
    channels: tuple[ChannelStatus, ...] = ()

    @property
    def healthy(self) -> bool:
        return self.problem is None

    @property
    def daemon(self) -> str:
        return "running" if self.running else "not running"

    @property
    def feeds_in_trouble(self) -> int:
        return self.feeds - self.feeds_ok - self.feeds_waiting
