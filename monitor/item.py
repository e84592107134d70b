"""The record that every part of the program passes around. Times are Unix seconds."""

from dataclasses import dataclass
from typing import Literal, get_args

from monitor.suffix import without_suffix

HOUR = 3600.0
DAY = 24 * HOUR
LONGEST_STAND_IN = 140  # characters of a summary that stands in for a title
LONGEST_WORD = 20  # a longer run without spaces, as in Chinese, is cut anywhere

SectionName = Literal[
    "politics", "world", "business", "technology", "science", "society", "sport", "entertainment"
]
SECTIONS: tuple[SectionName, ...] = get_args(SectionName)


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters. A longer text ends in an ellipsis, after a whole word."""
    if len(text) <= limit:
        return text
    words, _, last = text[:limit].rpartition(" ")
    return (words if words and len(last) <= LONGEST_WORD else text[: limit - 1]) + "…"


class Article:
    """What an item has both on its way in and once it is stored."""

    __slots__ = ()
    id: str
    title: str
    summary: str
    url: str | None
    publisher: str | None

    @property
    def publisher_key(self) -> str:
        """What publishers are counted by: an item without one is its own."""
        return self.publisher or self.id

    @property
    def link(self) -> str | None:
        """Its address, if that is safe to follow."""
        return self.url if self.url and self.url.lower().startswith(("http://", "https://")) else None

    @property
    def headline(self) -> str:
        """What screens and pushes show."""
        return without_suffix(self.title, self.publisher) or shortened(self.summary, LONGEST_STAND_IN)


@dataclass(slots=True)
class Item(Article):
    """One article, as plain text on one line."""

    id: str  # unique in a database: a file row's own id, or one derived from the entry
    title: str
    summary: str
    seen: float  # when it first reached us; this is the stream's clock
    published: float | None = None
    url: str | None = None
    publisher: str | None = None
    feed: int | None = None
    backlog: bool = False
    filed_under: SectionName | None = None  # by its feed or its file

    @property
    def time(self) -> float:
        """When it was reported. First sight stands in for a missing or future date."""
        published = self.published
        return self.seen if published is None or published > self.seen else published
