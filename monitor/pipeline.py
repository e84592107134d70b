"""The one path from new items to stored topics and alerts, for the daemon, `replay` and `demo` alike."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from sqlite_utils import Database

from monitor.alerting import Alerting
from monitor.config import Config
from monitor.item import Item
from monitor.semantic.encoder import Encoder
from monitor.store import topics, window
from monitor.store.database import writing
from monitor.store.search import index_items
from monitor.text.boilerplate import Boilerplate, Cleaned
from monitor.text.terms import Analyser
from monitor.topics.topic import Member
from monitor.topics.tracker import Tracker

log = logging.getLogger(__name__)


class Pipeline:
    """The caller holds the database's sampler lock. Only with `deliver` are pushes queued for sending."""

    def __init__(self, db: Database, config: Config, *, deliver: bool = False) -> None:
        self._db = db
        self._deliver = deliver
        self._config = Config()
        self._analyser = Analyser(self._config.text)
        self._encoder: Encoder | None = None
        self._ahead = False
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
        if self._ahead:
            self._load()
        with writing(self._db):
            yield
        self._ahead = False

    def add(self, items: Sequence[Item]) -> list[int]:
        """Store and seat new items, in order, inside a `transaction`. Returns their arrival numbers."""
        if not items:
            return []
        self._ahead = True
        db, tracker = self._db, self.tracker
        cleaned = [self._boilerplate.clean(item.title, item.summary, item.publisher) for item in items]
        first = topics.last_arrival(db) + 1
        members = [
            Member(first + at, item, self._analyser.terms(cleaned[at].title, cleaned[at].summary))
            for at, item in enumerate(items)
        ]
        meanings = self._encode(members, cleaned)
        for member in members:
            self._alerting.observe(tracker.add(member, meanings.get(member.arrival)))

        topics.insert_items(db, members)
        topics.save_changes(db, tracker.take_changes())
        window.save_members(db, members, (text.fingerprints for text in cleaned))
        if self._encoder:
            window.save_meanings(db, self._encoder.name, meanings)
        window.save_position(db, tracker.position, tracker.remembered[0].arrival)
        index_items(db, ((member.arrival, member.item) for member in members))
        self._alerting.save()
        return [member.arrival for member in members]

    def _load(self) -> None:
        db, encoder = self._db, self._encoder
        self._ahead = True
        members, position = window.load_members(db), window.load_position(db)
        meanings = window.load_meanings(db, encoder.name) if encoder else {}
        missing = [m for m in members[position.live :] if encoder and m.terms and m.arrival not in meanings]
        if encoder and missing:
            log.warning(
                "Encoding the %d items of the live window for this sentence model, once.", len(missing)
            )
            encoded = self._encode(missing, [member.item for member in missing])
            with writing(db):
                window.save_meanings(db, encoder.name, encoded)
            meanings |= encoded
        self.tracker = Tracker(self._config.topics, encoder.dimensions if encoder else 0)
        self.tracker.restore(members, meanings, position)
        self._boilerplate = Boilerplate(window.load_fingerprints(db))
        self._alerting = Alerting(db, self._config, self.tracker, deliver=self._deliver)
        self._ahead = False

    def _encode(self, members: list[Member], texts: Sequence[Item | Cleaned]) -> dict[int, np.ndarray]:
        """Sentence vectors by arrival. An item without terms, such as a tag page, means nothing."""
        if not self._encoder:
            return {}
        wanted = {
            m.arrival: f"{t.title} {t.summary}".strip()
            for m, t in zip(members, texts, strict=True)
            if m.terms
        }
        return dict(zip(wanted, self._encoder.encode(list(wanted.values())), strict=True))
