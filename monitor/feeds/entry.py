"""What reading a feed gives: its entries, or the reason why not."""

from dataclasses import dataclass

from monitor.errors import MonitorError
from monitor.item import DAY


@dataclass(frozen=True, slots=True)
class Entry:
    """One listing in a feed, as plain text. It may or may not be a new item."""

    title: str
    summary: str = ""
    link: str | None = None
    guid: str | None = None
    published: float | None = None
    day_only: bool = False  # the date names no time
    at_midnight: bool = False  # it names 00:00:00, which is how many feeds write a day
    # What the feed claims, unchecked: any feed can write anything here.
    source: str | None = None  # the name in <source>, or in Bing's <News:Source>
    source_link: str | None = None
    author: str | None = None
    categories: tuple[str, ...] = ()

    def time(self, now: float) -> float | None:
        """When it was published, or None where first sight has to stand in."""
        if self.published is None or self.day_only or self.published > now:
            return None
        return None if self.at_midnight and now - self.published < DAY else self.published


@dataclass(frozen=True)
class Listing:
    title: str
    entries: list[Entry]
    site_link: str | None = None  # the site that the feed says it belongs to


class FeedError(MonitorError):
    """One feed cannot be read. The message is one line and holds no secret."""

    @property
    def message(self) -> str:
        """As it was given: a Sentence keeps its code."""
        return self.args[0]


class Gone(FeedError):
    """The server says that the feed will not come back."""


class Busy(FeedError):
    """The server asks us to stay away for a while."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class WebPage(FeedError):
    """The address leads to a page for people. `feed_url` is the feed that it links to."""

    def __init__(self, message: str, feed_url: str | None = None) -> None:
        super().__init__(message)
        self.feed_url = feed_url
