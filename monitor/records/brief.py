"""What a report shows of a period."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from monitor.records import Record
from monitor.records.news import StoredItem, TopicSummary
from monitor.records.stories import StorySummary
from monitor.records.themes import ThemeMap

FRESH_HOURS = 6

Reports = tuple[StoredItem, ...]  # on one topic, each from another publisher


class Coverage(NamedTuple):
    """A topic within a period."""

    items: int
    publishers: int
    reports: Reports  # the first from each publisher, earliest first


class Headline(NamedTuple):
    text: str
    link: str | None


class ListedTopic(NamedTuple):
    """A topic without a card."""

    headline: Headline
    reports: Reports  # the first of its life, earliest first
    is_fresh: bool = False  # it emerged in the period's last hours


@dataclass(frozen=True)
class Card(Record):
    topic: TopicSummary  # with the headline and keywords that it had by the end of the period
    items: int  # in the period
    publishers: int  # of those items
    so_far: Coverage  # from its birth to the end of the period
    headlines: tuple[Headline, ...]  # one in each language
    arrivals: tuple[int, ...]  # its items in each step of the period, or its story's
    story: StorySummary | None = None  # if the card stands for a whole story, whose latest turn `topic` is
    other_turns: tuple[Headline, ...] = ()  # the story's biggest in the period
    story_began: StoredItem | None = None  # the first report of the story's first turning point
    is_fresh: bool = False  # as in ListedTopic
    note: str | None = None  # of its star, if notes were asked for

    @property
    def running_total(self) -> list[int]:
        """From the start of the period, where items that reached us late already count."""
        items = self.story.gained if self.story else self.items
        return list(accumulate(self.arrivals, initial=max(0, items - sum(self.arrivals))))


@dataclass(frozen=True)
class MappedNews(Record):
    """A map with the topics on it. It covers its rebuild's own days, up to the end of the period."""

    map: ThemeMap
    topics: tuple[tuple[ListedTopic, ...], ...]  # for each node, the most widely reported first
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Brief(Record):
    start: datetime
    end: datetime
    items: int
    publishers: int
    topics: int
    emerged: int
    emerging: tuple[Card, ...]  # newest first, as are the next
    also_emerging: tuple[ListedTopic, ...]
    biggest: tuple[Card, ...]
    mapped: MappedNews | None
    others: tuple[ListedTopic, ...]  # the next biggest, where there is no map


@dataclass(frozen=True)
class StarredBrief(Record):
    start: datetime
    end: datetime
    cards: tuple[Card, ...]  # in the order in which they were starred
