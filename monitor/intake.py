"""Storing what polls bring. Their items, alerts and cache validators commit together or not at all."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from monitor import jit
from monitor.config import Config
from monitor.delivery.courier import Courier
from monitor.ingest.addresses import outlet_of
from monitor.ingest.entry import Entry, FeedError
from monitor.ingest.identity import recognise, sight
from monitor.ingest.schedule import FeedState
from monitor.ingest.settings import Feed
from monitor.item import Item
from monitor.pipeline import Pipeline
from monitor.store import feeds, identities
from monitor.store.database import open_database, writing
from monitor.store.lock import sampler_lock
from monitor.store.reading import stored_texts

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Poll:
    """What came of asking one feed."""

    feed: Feed
    before: FeedState
    after: FeedState
    entries: list[Entry] = field(default_factory=list)  # none if it failed or has not changed


class Intake:
    """Holds the database's sampler lock and delivers pushes until it is closed. For one thread."""

    def __init__(self, db_path: Path, config: Config, clock: Callable[[], float]) -> None:
        self.clock = clock
        with ExitStack() as stack:
            self.db = stack.enter_context(open_database(db_path, create=True))
            stack.enter_context(sampler_lock(db_path))
            _compile_kernels()
            self._pipeline = Pipeline(self.db, config, deliver=True)
            self._adopt(config)
            self._courier = Courier(db_path, config, clock)
            self._courier.start()
            stack.callback(self._courier.stop)
            self.close = stack.pop_all().close

    def reconfigure(self, config: Config) -> None:
        """On failure the old config stays."""
        try:
            self._pipeline.reconfigure(config)
            self._adopt(config)
        except Exception:
            self._pipeline.reconfigure(self.config)
            raise
        self._courier.reconfigure(config)

    def _adopt(self, config: Config) -> None:
        with writing(self.db):
            intervals = ((feed, config.fetch.interval(feed)) for feed in config.feeds)
            feeds.adopt_feeds(self.db, intervals, self.clock())
        self.config = config
        self._publishers = {outlet_of(feed.url): feed.outlet for feed in config.feeds}

    def record(self, polls: list[Poll]) -> int:
        """Commit these polls and count their new items. Only trouble with the database is raised."""
        try:
            return self._commit(polls)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            if len(polls) > 1:  # find the one at fault, and save the others
                return sum(self.record([poll]) for poll in polls)
            log.exception("Cannot process the items of %s", polls[0].feed.address)
            failure = FeedError(f"Its items could not be processed ({type(error).__name__}); see the log.")
            return self._commit([self.failure(polls[0].feed, polls[0].before, failure)])

    def failure(self, feed: Feed, state: FeedState, error: FeedError) -> Poll:
        return Poll(feed, state, state.failed(error, self.clock(), self.config.fetch.interval(feed)))

    def _commit(self, polls: list[Poll]) -> int:
        now = round(self.clock(), 6)  # as an export shows it, so that a replay sees the same times
        with self._pipeline.transaction():
            brought = [self._take(poll, now) for poll in polls]
            # Feeds list the newest first, which settles the order of items with the same time.
            items = sorted((item for new in brought for item in reversed(new)), key=lambda item: item.time)
            self._pipeline.add(items)
        self._courier.wake()
        for poll, new in zip(polls, brought, strict=True):
            _log(poll, len(new))
        return len(items)

    def _take(self, poll: Poll, now: float) -> list[Item]:
        """Save a poll's standing, keys and edits, and give its new items."""
        db, feed, state = self.db, poll.feed, poll.before
        sightings = [
            sight(entry, feed.fingerprint, self._publisher(feed, entry))
            for entry in poll.entries
            if entry.title or entry.summary
        ]
        known = identities.known_keys(db, (key for sighting in sightings for key in sighting.keys))
        verdict = recognise(sightings, known)
        # A feed is not stale just because its outlet's other feeds always have its articles first.
        is_moving = verdict.new or any(
            old.links and old.links[0] not in known for old in verdict.old.values()
        )
        feeds.save_feed(db, replace(poll.after, last_new_item=now) if is_moving else poll.after)
        identities.save_keys(db, verdict.learned)
        for id, old in verdict.old.items():
            identities.edit_item(db, id, state.id, old.entry.title, old.entry.summary, old.entry.link)
        for id in stored_texts(db, verdict.new):  # replayed from an export, which carries no keys
            del verdict.new[id]
        entries = [new.entry for new in verdict.new.values()]
        backlog = state.backlog(entries, now, self.config.fetch.interval(feed))
        return [
            Item(
                id,
                entry.title,
                entry.summary,
                now,
                entry.time(now),
                entry.link,
                new.publisher,
                state.id,
                late,
            )
            for (id, new), entry, late in zip(verdict.new.items(), entries, backlog, strict=True)
        ]

    def _publisher(self, feed: Feed, entry: Entry) -> str:
        """An outlet that an aggregator credits goes by the name that it has in the config, if it is there."""
        if entry.source and entry.source_link:
            return self._publishers.get(outlet_of(entry.source_link), entry.source)
        return entry.source or feed.outlet


def _compile_kernels() -> None:
    """Seat one item in a scratch database, so that the first real one does not wait for the compiler."""
    if jit.is_compiled():
        return
    log.info(jit.COMPILING)
    with open_database(Path(":memory:"), create=True) as scratch:
        pipeline = Pipeline(scratch, Config())
        with pipeline.transaction():
            pipeline.add([Item("", "warming up", "", 0.0)])


def _log(poll: Poll, new: int) -> None:
    if poll.after.error:
        log.info("%s: %s", poll.feed.address, poll.after.error)
    elif new or poll.before.error:
        log.info("%s: %d new", poll.feed.address, new)
