"""The record that every part of the program passes around. Times are Unix seconds."""

from dataclasses import dataclass

HOUR = 3600.0
DAY = 24 * HOUR


@dataclass(slots=True)
class Item:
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

    @property
    def time(self) -> float:
        """When it was reported. First sight stands in for a missing or future date."""
        return self.seen if self.published is None else min(self.published, self.seen)

    @property
    def outlet(self) -> str:
        """What counts as one voice: an item without a publisher is its own."""
        return self.publisher or self.id

    @property
    def link(self) -> str | None:
        """Its address, if that is safe to follow."""
        return self.url if self.url and self.url.lower().startswith(("http://", "https://")) else None

    @property
    def headline(self) -> str:
        return self.title or self.summary[:140]
