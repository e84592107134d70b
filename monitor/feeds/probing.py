"""Trying feeds without storing anything."""

import asyncio
from collections.abc import Iterable
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from monitor.feeds.entry import Entry, FeedError, WebPage
from monitor.feeds.fetching import Fetcher
from monitor.feeds.settings import Feed, FetchSettings
from monitor.feeds.tokens import explained
from monitor.feeds.workers import Parsers


@dataclass(frozen=True)
class Probe:
    feed: Feed
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    error: str | None = None
    site_link: str | None = None


def probe(feeds: Iterable[Feed], settings: FetchSettings, *, discover: bool = False) -> list[Probe]:
    """Read each feed once. With `discover`, a site's page stands for the feed that it links to."""

    async def try_one(
        fetcher: Fetcher, parsers: Parsers, feed: Feed, linked_from: Feed | None = None
    ) -> Probe:
        try:
            reply = await fetcher.fetch(linked_from or feed, settings, link=feed.url if linked_from else None)
            listing = await parsers.parse(reply.body or b"", reply.url, reply.content_type, feed.timezone)
        except FeedError as error:
            if discover and not linked_from and isinstance(error, WebPage) and error.feed_url:
                return await try_one(fetcher, parsers, replace(feed, url=error.feed_url), feed)
            return Probe(feed, error=explained(error, feed.tokens).message)
        return Probe(feed, listing.title, listing.entries, site_link=listing.site_link)

    async def try_all() -> list[Probe]:
        async with Fetcher() as fetcher, aclosing(Parsers()) as parsers:
            return await asyncio.gather(*(try_one(fetcher, parsers, feed) for feed in feeds))

    return asyncio.run(try_all())
