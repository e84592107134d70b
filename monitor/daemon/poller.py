"""Polling many feeds at once. Requests run on the event loop; the database and the model on one thread."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from monitor.alerts.health import NO_FEED_REACHED
from monitor.config import Config
from monitor.daemon.recorder import Poll, Recorder
from monitor.daemon.write_errors import cannot_write
from monitor.engine.alerting import check_health
from monitor.engine.compiling import compile_kernels
from monitor.errors import MonitorError
from monitor.feeds.entry import FeedError
from monitor.feeds.fetching import Fetcher, Stopwatch
from monitor.feeds.schedule import FeedState
from monitor.feeds.settings import Feed
from monitor.feeds.workers import Parsers
from monitor.store.feeds import active_feeds

log = logging.getLogger(__name__)
T = TypeVar("T")

GATHER_SECONDS = 0.2  # replies this close together are seated together, in the order of their dates
DNS_THREADS = 32  # so that a few slow look-ups hold up no others


class Poller:
    """Open one with `polling`."""

    def __init__(self, recorder: Recorder, thread: ThreadPoolExecutor, fetcher: Fetcher) -> None:
        self.recorder, self._thread, self._fetcher = recorder, thread, fetcher
        self._parsers = Parsers()
        self.under_way: dict[int, asyncio.Task[None]] = {}  # by feed id, until the poll is committed
        self._arrived: list[Poll] = []
        self._bell = asyncio.Event()

    async def on_thread(self, function: Callable[..., T], *args: object) -> T:
        """Run what touches the database or the model."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)

    def start(self, states: Iterable[FeedState]) -> None:
        """Quick feeds go first, so that none waits behind a slow one for its host."""
        feeds = {feed.fingerprint: feed for feed in self.recorder.config.feeds}
        for state in sorted(states, key=lambda state: state.seconds):
            self.under_way[state.id] = asyncio.create_task(self._poll(feeds[state.fingerprint], state))

    async def record(self) -> int:
        """Wait for replies, commit them, and count their new items. If the commit fails they are kept."""
        await self._bell.wait()
        await asyncio.wait(self.under_way.values(), timeout=GATHER_SECONDS)
        polls = self._arrived.copy()
        new = await self.on_thread(self.recorder.record, polls)
        del self._arrived[: len(polls)]
        for poll in polls:
            del self.under_way[poll.before.id]
        if not self._arrived:
            self._bell.clear()
        return new

    async def aclose(self) -> None:
        """What is not committed is fetched again next time, since its validators were not saved."""
        for task in self.under_way.values():
            task.cancel()
        await asyncio.gather(*self.under_way.values(), return_exceptions=True)
        await self._parsers.aclose()

    async def _poll(self, feed: Feed, state: FeedState) -> None:
        stopwatch = Stopwatch()
        try:
            poll = await self._read(feed, state, stopwatch)
        except Exception as error:
            # Anything else is a fault of ours or of a library, whose message might quote the URL.
            failure = error if isinstance(error, FeedError) else FeedError(f"{type(error).__name__}.")
            poll = self.recorder.failure(feed, state, failure)
        self._arrived.append(replace(poll, after=replace(poll.after, seconds=stopwatch.seconds)))
        self._bell.set()

    async def _read(self, feed: Feed, state: FeedState, stopwatch: Stopwatch) -> Poll:
        settings = self.recorder.config.fetch
        conditions = state.conditions(self.recorder.clock())
        reply = await self._fetcher.fetch(feed, settings, conditions=conditions, stopwatch=stopwatch)
        now = self.recorder.clock()
        after = state.succeeded(now, settings.interval(feed))
        if reply.body is None:
            return Poll(feed, state, after)
        digest = sha256(reply.body).hexdigest()
        after = replace(after, etag=reply.etag, modified=reply.modified, digest=digest, last_download=now)
        if digest == state.digest:
            return Poll(feed, state, after)
        listing = await self._parsers.parse(reply.body, reply.url, reply.content_type, feed.timezone)
        return Poll(feed, state, after, listing, reply.url)


@asynccontextmanager
async def polling(
    db_path: Path, config: Config, clock: Callable[[], float], *, once: bool = False
) -> AsyncIterator[Poller]:
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(DNS_THREADS))
    try:
        with ThreadPoolExecutor(1, "recorder") as thread:
            recorder = await loop.run_in_executor(thread, Recorder, db_path, config, clock, once)
            try:
                async with Fetcher() as fetcher, aclosing(Poller(recorder, thread, fetcher)) as poller:
                    yield poller
            finally:
                await loop.run_in_executor(thread, recorder.close)
    except sqlite3.DatabaseError as error:
        raise MonitorError(cannot_write(db_path, error)) from error


async def poll_once(db_path: Path, config: Config, clock: Callable[[], float] = time.time) -> None:
    """Poll every feed, due or not, except those whose server has asked us to stay away."""
    async with polling(db_path, config, clock, once=True) as poller:
        db, now, new = poller.recorder.db, clock(), 0
        states = await poller.on_thread(active_feeds, db)
        labels = {feed.fingerprint: poller.recorder.label(feed) for feed in config.feeds}
        for state in states:
            if state.is_held(now):
                log.info("%s: not asked. %s", labels[state.fingerprint], state.error)
        poller.start(state for state in states if not state.is_held(now))
        await poller.on_thread(compile_kernels, log.info, config.semantic.enabled)
        await poller.on_thread(poller.recorder.load_models)
        while poller.under_way:
            new += await poller.record()
        await poller.on_thread(lambda: poller.recorder.tell_what_is_due(settled=True))
        await poller.on_thread(check_health, db, config, clock())
        working = sum(not state.failures for state in await poller.on_thread(active_feeds, db))
    if not working:
        raise MonitorError(NO_FEED_REACHED)
    log.info("New items: %d. Feeds read: %d of %d.", new, working, len(states))
