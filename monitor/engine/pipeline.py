"""The one path from new items to stored topics and alerts, for the daemon, `replay` and `demo` alike."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count, starmap

from sqlite_utils import Database

from monitor.config import Config
from monitor.engine.alerting import Alerting
from monitor.engine.corrections import PINNING, apply
from monitor.engine.linking import Linking
from monitor.engine.reading import Experience, ReaderProcess, Readings, TextReader
from monitor.engine.sorting import Sorting
from monitor.item import Item
from monitor.records.corrections import REGROUPING, Correction
from monitor.semantic.encoder import Encoder
from monitor.store import corrections, regrouping, sections, topics, window
from monitor.store.database import writing
from monitor.store.items import last_arrival
from monitor.store.search import index_tokens
from monitor.text.terms import Analyser, Terms
from monitor.topics.sampler import Meaning
from monitor.topics.topic import Member
from monitor.topics.tracker import Tracker

READ_AHEAD = 2  # batches

log = logging.getLogger(__name__)


class Pipeline:
    """The caller holds the database's sampler lock. Only with `deliver` are pushes queued for sending."""

    def __init__(self, db: Database, config: Config, *, deliver: bool = False) -> None:
        self._db = db
        self._deliver = deliver
        self._config = Config()
        self._analyser = Analyser(self._config.text)
        self._reader: TextReader | None = None  # made when it is needed, from what is stored by then
        self._encoder: Encoder | None = None
        self._ahead = False
        self._corrected = 0  # the last correction that the models know of
        self.reconfigure(config)

    def reconfigure(self, config: Config) -> None:
        if config.semantic != self._config.semantic:
            self._encoder = Encoder(config.semantic.model) if config.semantic.enabled else None
        if config.text != self._config.text:
            self._analyser = Analyser(config.text)
        self._config = config
        self._load()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the block whole. If it fails, the model is ahead of the database and is read again."""
        self.catch_up()
        with writing(self._db):
            self._take_up_corrections()  # again, now that none can be added
            yield
        self._ahead = False

    def catch_up(self) -> None:
        """Make the models agree with the database, after a rollback or a correction."""
        if self._ahead:
            self._load()
        else:
            self._take_up_corrections()

    def add(self, items: Sequence[Item]) -> None:
        """Store and group new items, in order, inside a `transaction`."""
        if items:
            self._group(items, self._read(items))

    def revise(self, item_id: str, title: str, summary: str, now: float) -> None:
        """Alert if another wording of a stored item brings a watched word. Inside a `transaction`."""
        self._ahead = True
        self._alerting.revise(item_id, title, summary, now)
        self._alerting.save()

    def tell_held_hits(self, now: float | None = None, *, settled: bool = False) -> None:
        """Sum up the watchlist hits that were not pushed, without waiting for an item.

        Those that are due by `now`, or without it all. With `settled`, no more backlog is about to come.
        """
        self.catch_up()
        if self._alerting.sum_up(now, settled=settled):
            self._ahead = True
            with writing(self._db):
                self._alerting.save()
            self._ahead = False

    def add_batches(
        self, batches: Iterable[Sequence[Item] | Correction], process: ReaderProcess | None = None
    ) -> None:
        """Commit each batch or correction in turn. A `process` reads the next batches meanwhile."""
        if process:
            process.take_up(self._experience())
            self._reader = None
        begun: deque[Callable[[], None]] = deque()
        for batch in batches:
            if isinstance(batch, Correction):
                begun.append(partial(self._correct, batch))
            else:
                read = process.start(batch) if process else partial(self._read, batch)
                begun.append(partial(self._commit, batch, read))
            if len(begun) > READ_AHEAD:
                begun.popleft()()
        for finish in begun:
            finish()

    def _commit(self, items: Sequence[Item], read: Callable[[], Readings]) -> None:
        readings = read()  # before the transaction, which holds up other writers
        with writing(self._db):
            self._take_up_corrections()
            self._group(items, readings)
        self._ahead = False

    def _correct(self, correction: Correction) -> None:
        with writing(self._db):
            apply(self._db, correction)

    def _read(self, items: Sequence[Item]) -> Readings:
        self._ahead = True
        self._reader = self._reader or TextReader(self._analyser, self._experience())
        return self._reader.read(items)

    def _experience(self) -> Experience:
        titles = [member.item.title for member in self.tracker.remembered]
        return Experience(window.load_fingerprints(self._db), titles, sections.load_lessons(self._db))

    def _group(self, items: Sequence[Item], readings: Readings) -> None:
        self._ahead = True
        db, tracker, first = self._db, self.tracker, last_arrival(self._db) + 1
        members = list(map(Member, count(first), items, starmap(Terms.unpacked, readings.terms)))
        meanings = self._encode(members, readings.texts)
        self._alerting.take_up_preferences()
        for member, headline, language in zip(members, readings.headlines, readings.languages, strict=True):
            member.known_headline, member.known_language = headline or member.item.title, language
        for step, votes in zip(tracker.add_all(members, meanings), readings.votes, strict=True):
            self._linking.observe(step)
            self._sorting.observe(step, votes)
            self._alerting.observe(step)

        topics.insert_items(db, members)
        changes = tracker.take_changes()
        topics.save_changes(db, changes)
        self._linking.save()
        self._sorting.save(readings.lessons)
        window.save_turns(db, changes.turned)
        window.save_members(db, members, readings.fingerprints)
        if self._encoder:
            window.save_meanings(db, self._encoder.name, meanings)
        window.save_position(db, tracker.position, tracker.remembered[0].arrival)
        index_tokens(db, zip(count(first), readings.searchable))
        self._alerting.save()

    def _load(self) -> None:
        self._ahead = True
        self._load_topics()
        self._reader = None
        self._ahead = False

    def _take_up_corrections(self) -> None:
        """Another process may have made some. The database has them whole already."""
        latest = corrections.latest(self._db)
        if latest == self._corrected:
            return
        if corrections.any_since(self._db, self._corrected, REGROUPING):
            self._load_topics()
        else:
            self._obey(latest)

    def _obey(self, latest: int) -> None:
        pinned = corrections.pinned_items(self._db, PINNING)
        self.tracker.hold(pinned, {*pinned.values(), *regrouping.merged_parts(self._db)})
        self._alerting.take_up_corrections()
        self._corrected = latest

    def _load_topics(self) -> None:
        for model in "tracker", "_linking", "_sorting", "_alerting":
            vars(self).pop(model, None)  # so that the new ones take their memory, and not as much again
        db, encoder = self._db, self._encoder
        latest = corrections.latest(db)  # first, so that one made meanwhile is noticed afterwards
        members, position = window.load_members(db), window.load_position(db)
        meanings = window.load_meanings(db, encoder.name) if encoder else {}
        live = (member for member in members if member.arrival >= position.first_live)
        missing = [m for m in live if encoder and m.terms and m.arrival not in meanings]
        if encoder and missing:
            log.warning(
                "Encoding the %d items of the live window for this sentence model, once.", len(missing)
            )
            encoded = self._encode(missing, [f"{m.item.title} {m.item.summary}".strip() for m in missing])
            with writing(db):
                window.save_meanings(db, encoder.name, encoded)
            meanings |= encoded
        self.tracker = Tracker(self._config.topics, encoder.centres if encoder else None)
        self.tracker.restore(members, meanings, position, topics.load_headlines(db, position.first_live))
        self._linking = Linking(db, self.tracker)
        self._sorting = Sorting(db, self.tracker)
        self._alerting = Alerting(db, self._config, self.tracker, self._linking.linker, deliver=self._deliver)
        self._obey(latest)

    def _encode(self, members: list[Member], texts: list[str]) -> dict[int, Meaning]:
        """Sentence vectors by arrival. An item without terms, such as a tag page, means nothing."""
        if not self._encoder:
            return {}
        wanted = {m.arrival: text for m, text in zip(members, texts, strict=True) if m.terms}
        return dict(zip(wanted, self._encoder.encode(list(wanted.values())), strict=True))
