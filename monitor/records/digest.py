"""A catch-up on a period, and how watchlists are doing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from monitor.i18n import N_, _
from monitor.records import Record
from monitor.records.news import DigestLine, StoredAlert

_HEADINGS = {"biggest": N_("Biggest"), "new": N_("New and small"), "followed": N_("Followed")}


@dataclass(frozen=True)
class Digest(Record):
    since: datetime
    until: datetime
    lines: tuple[DigestLine, ...]  # part by part, the best of each first


def by_heading(lines: Iterable[DigestLine]) -> dict[str, list[DigestLine]]:
    parts: dict[str, list[DigestLine]] = {}
    for line in lines:
        heading = _(_HEADINGS.get(line.part) or N_("Watchlist {name}"), name=line.watchlist)
        parts.setdefault(heading, []).append(line)
    return parts


@dataclass(frozen=True)
class WatchlistSummary(Record):
    """A list of the config, with its alerts of the last week."""

    name: str
    query: str
    options: str
    pushed: int
    held: int  # for a digest, or for a summary of backlog


@dataclass(frozen=True)
class Forecast(Record):
    """What a rule would have matched among the stored items of the last week."""

    days: float  # how much of that week the database holds
    items: int
    topics: int
    examples: tuple[str, ...]  # the newest headlines
    pushes: int = 0  # for a watchlist: its alerts that go at once
    held: int = 0  # and the others


@dataclass(frozen=True)
class WatchlistHits(Record):
    name: str
    alerts: tuple[StoredAlert, ...]  # newest first
