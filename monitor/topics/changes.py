"""What the tracker hands over to be stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from monitor.topics.topic import Member


class Name(NamedTuple):
    headline: Member
    keywords: list[str]


class Decision(NamedTuple):
    """An item was given a topic. Items are named by arrival."""

    arrival: int
    during: int  # the arrival that led to it
    reason: str
    origin: int | None  # the topic that it left
    topic: int
    evidence: float
    nearest: int | None  # the most similar other item
    kept_from: int | None  # the topic that would have taken it without the adaptive discount


@dataclass
class Changes:
    moved: dict[int, Member] = field(default_factory=dict)  # by arrival
    merges: dict[int, int] = field(default_factory=dict)  # each merged id's survivor, in order
    turned: list[Member] = field(default_factory=list)
    touched: set[int] = field(default_factory=set)  # each topic that gained or lost items
    vacated: set[int] = field(default_factory=set)  # those whose last live item moved away
    names: dict[int, Name] = field(default_factory=dict)  # of those that do not keep the one they had
    parents: dict[int, int] = field(default_factory=dict)  # of those that are turns
    strays: dict[int, bool] = field(default_factory=dict)  # by arrival, each new verdict
    decisions: list[Decision] = field(default_factory=list)
