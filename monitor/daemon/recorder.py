"""Storing what polls bring. Their items, alerts and cache validators commit together or not at all."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from monitor.config import Config
from monitor.daemon.attribution import Attribution
from monitor.daemon.digest_job import send_digest_if_due
from monitor.delivery.sender import Sender
from monitor.engine.compiling import compile_kernels
from monitor.engine.pipeline import Pipeline
from monitor.feeds.aggregators import as_published
from monitor.feeds.edits import better, is_garbled
from monitor.feeds.entry import FeedError, Listing
from monitor.feeds.identity import Sighting, Version, recognise, sight
from monitor.feeds.schedule import FeedState
from monitor.feeds.settings import Feed
from monitor.feeds.tokens import Tokens, explained
from monitor.item import Item
from monitor.sections.names import section_of_entry
from monitor.store import feeds, identities
from monitor.store.database import open_database, writing
from monitor.store.items import stored_texts
from monitor.store.lock import sampler_lock
from monitor.text.sentences import Sentence
from monitor.text.wording import feed_label

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Poll:
    """What came of asking one feed."""

    feed: Feed
    before: FeedState
    after: FeedState
    listing: Listing = field(default_factory=lambda: Listing("", []))  # empty if it failed or has not changed
    url: str | None = field(default=None, repr=False)  # after redirects


class Recorder:
    """Holds the database's sampler lock and delivers pushes until it is closed. For one thread.

    With `once`, each feed is polled once, and the user's own scheduler decides how often.
    """

    def __init__(self, db_path: Path, config: Config, clock: Callable[[], float], once: bool = False) -> None:
        self.clock, self._once, self._db_path = clock, once, db_path
        self._is_model_stale = False  # stored items have changed under it
        with ExitStack() as stack:
            self.db = stack.enter_context(open_database(db_path, create=True))
            stack.enter_context(sampler_lock(db_path))
            self._adopt(config)
            self._sender = Sender(db_path, config, clock)
            self._sender.start()
            stack.callback(self._sender.stop)
            self.close = stack.pop_all().close

    def load_models(self) -> None:
        """Unless they agree with the database already. Feeds can be fetched meanwhile."""
        self._pipeline.catch_up()

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self.db, self.config, deliver=True)

    def reconfigure(self, config: Config) -> None:
        """On failure the old config stays."""
        old = self.config
        if config.semantic.enabled != old.semantic.enabled:
            compile_kernels(log.info, config.semantic.enabled)
        try:
            self._adopt(config)
            self._pipeline.reconfigure(config)
        except Exception:
            self._adopt(old)
            self._pipeline.reconfigure(old)
            raise
        self._sender.reconfigure(config)

    def _adopt(self, config: Config) -> None:
        with writing(self.db):
            intervals = ((feed, config.fetch.interval(feed)) for feed in config.feeds)
            feeds.adopt_feeds(self.db, intervals, self.clock())
            attribution = Attribution(self.db, config.feeds)
        self.config, self._attribution = config, attribution

    def label(self, feed: Feed) -> str:
        return feed_label(self._attribution.of_feed(feed), feed.address)

    def record(self, polls: list[Poll]) -> int:
        """Commit these polls and count their new items. Only trouble with the database is raised."""
        try:
            return self._commit(polls)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            if len(polls) > 1:  # find the one at fault, and save the others
                return sum(self.record([poll]) for poll in polls)
            log.exception("Cannot process the items of %s", self.label(polls[0].feed))
            failure = FeedError(Sentence("unprocessed", reason=type(error).__name__))
            return self._commit([self.failure(polls[0].feed, polls[0].before, failure)])

    def tell_what_is_due(self, *, settled: bool = False) -> None:
        """Summaries of held hits, and the digest. With `settled`, every feed has just been polled."""
        self._pipeline.tell_held_hits(now := self.clock(), settled=settled)
        send_digest_if_due(self.db, self._db_path, self.config.alerts, now)
        self._sender.wake()

    def failure(self, feed: Feed, state: FeedState, error: FeedError) -> Poll:
        interval = self.config.fetch.interval(feed)
        return Poll(feed, state, state.failed(explained(error, feed.tokens), self.clock(), interval))

    def _commit(self, polls: list[Poll]) -> int:
        now = round(self.clock(), 6)  # as an export shows it, so that a replay sees the same times
        # Who published what is settled first, and holds whether or not these items are committed.
        self._is_model_stale |= self._attribution.learn([(poll.feed, poll.listing) for poll in polls])
        if self._is_model_stale:
            self._pipeline.reconfigure(self.config)
            self._is_model_stale = False
        with self._pipeline.transaction():
            brought = [self._take(poll, now) for poll in polls]
            # Feeds list the newest first, which settles the order of items with the same time.
            items = sorted((item for new in brought for item in reversed(new)), key=lambda item: item.time)
            self._pipeline.add(items)
        self._sender.wake()
        for poll, new in zip(polls, brought, strict=True):
            _log(self.label(poll.feed), poll, len(new))
        return len(items)

    def _take(self, poll: Poll, now: float) -> list[Item]:
        """Save a poll's standing, keys and edits, and give its new items."""
        db, state = self.db, poll.before
        sightings = self._sight(poll)
        known = identities.known_keys(db, (key for sighting in sightings for key in sighting.keys))
        stored = identities.stored_versions(db, set(filter(None, known.values())), state.id)
        found = recognise(sightings, known, stored)
        for id in stored_texts(db, found.new):  # replayed from an export, which carries no keys
            del found.new[id]
        # A feed is not stale just because its publisher's other feeds always have its articles first.
        is_moving = found.new or any(old.links and old.links[0] not in known for old in found.old.values())
        feeds.save_feed(db, replace(poll.after, last_new_item=now) if is_moving else poll.after)
        identities.save_keys(db, found.learned)
        for id, old in found.old.items():
            if id in stored:
                self._revise(id, state.id, stored[id], old, now, is_unseen=old.text not in known)
        interval = self.config.fetch.interval(poll.feed)
        if self._once:
            interval = state.interval_between_runs(now, interval)
        entries = [new.entry for new in found.new.values()]
        backlog = state.backlog(entries, now, interval)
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
                poll.feed.section or section_of_entry(entry.link, entry.categories, poll.feed.url),
            )
            for (id, new), entry, late in zip(found.new.items(), entries, backlog, strict=True)
        ]

    def _sight(self, poll: Poll) -> list[Sighting]:
        """Keys come from each entry as it was published. Secrets then leave what will be stored."""
        feed, sightings = poll.feed, []
        redirected = Tokens(poll.url or "")
        for listed in poll.listing.entries:
            entry = as_published(listed)
            if entry.title or entry.summary:
                publisher = self._attribution.of_entry(feed, poll.listing, listed)
                sighting = sight(entry, feed.fingerprint, publisher)
                safe = redirected.removed_from(feed.tokens.removed_from(entry))
                sightings.append(sighting if safe is entry else replace(sighting, entry=safe))
        return sightings

    def _revise(
        self, id: str, feed: int, stored: Version, listed: Sighting, now: float, *, is_unseen: bool
    ) -> None:
        """The watchlists see every new wording.

        Only the feed that brought an item edits it, or a publisher's feeds would undo each other.
        """
        if listed.wording == stored.wording and not is_unseen:
            return
        wording = better(stored.wording, listed.wording)
        if wording != stored.wording and (is_unseen or stored.is_own):
            self._pipeline.revise(id, wording.title, wording.summary, now)
        if stored.is_own:
            identities.edit_item(self.db, id, feed, wording, listed.entry.link if is_unseen else None)
            if is_garbled(stored.wording.headline, beside=wording.headline):
                identities.forget_first_text(self.db, id)
                self._is_model_stale = True


def _log(label: str, poll: Poll, new: int) -> None:
    if poll.after.error:
        log.info("%s: %s", label, poll.after.error)
    elif new or poll.before.error:
        log.info("%s: %d new", label, new)
