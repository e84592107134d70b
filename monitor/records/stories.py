"""Stories: the topics of one war, trial or storm."""

from dataclasses import dataclass
from datetime import datetime

from monitor.records import Record
from monitor.records.news import StoryLabel, TopicSummary


@dataclass(frozen=True)
class _Story(Record):
    label: StoryLabel
    topics: int
    items: int
    born: datetime
    updated: datetime

    @property
    def id(self) -> int:
        return self.label.id

    @property
    def name(self) -> str:
        return self.label.name


@dataclass(frozen=True)
class StorySummary(_Story):
    """A story that gained items in a period."""

    JSON = (
        "id", "name", "topics", "items", "born", "updated", "gained", "publishers", "latest_topic",
        "latest_title",
    )  # fmt: skip

    gained: int  # items in the period
    publishers: int  # of those items
    arrivals: tuple[int, ...]  # those items, in equal steps of the period
    latest: TopicSummary  # its latest turn
    followed: bool = False
    unseen: int = 0  # its items that came since the user last looked

    @property
    def latest_topic(self) -> int:
        return self.latest.id

    @property
    def latest_title(self) -> str:
        return self.latest.title


@dataclass(frozen=True)
class TurningPoint(Record):
    """One of the topics that tell a story."""

    topic: int
    at: datetime  # when it was first seen
    title: str
    url: str | None  # of the item that has that headline
    publishers: tuple[str, ...]  # in the order in which they reported it
    items: int


@dataclass(frozen=True)
class Story(_Story):
    """A story over its whole life."""

    JSON = ("id", "name", "topics", "items", "born", "updated", "growth", "turning_points", "routine")

    growth: tuple[int, ...]  # its items in equal steps from `born` to `updated`
    turning_points: tuple[TurningPoint, ...]  # oldest first
    routine: bool = False  # it recurs daily and is about nobody, so lists show its topics alone


@dataclass(frozen=True)
class FrontPage(Record):
    new: tuple[TopicSummary, ...]
    running: tuple[StorySummary | TopicSummary, ...]  # a topic that is alone in its story stands for itself
