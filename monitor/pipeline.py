"""The one path from new items to stored topics and alerts, for the daemon, `replay` and `demo` alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlite_utils import Database

from monitor.alerting import Alerting
from monitor.config import Config
from monitor.item import Item
from monitor.store import topics as store
from monitor.store import window
from monitor.store.database import writing
from monitor.store.search import index_items
from monitor.text.boilerplate import Boilerplate
from monitor.text.terms import Analyser
from monitor.topics.model import Model
from monitor.topics.tracker import Position, Tracker


class Pipeline:
    """The caller holds the database's sampler lock. Only with `deliver` are pushes queued for sending."""

    def __init__(self, db: Database, config: Config, *, deliver: bool = False) -> None:
        self._db = db
        self._deliver = deliver
        self.reconfigure(config)

    def reconfigure(self, config: Config) -> None:
        self._config = config
        self._analyser = Analyser(config.text)
        self._load()

    def _load(self) -> None:
        db = self._db
        remembered = window.load_window(db)
        self.tracker = Tracker(
            Model(),
            self._config.topics.seed,
            remembered,
            Position(*window.load_position(db)),
            store.live_births(db),
        )
        self._boilerplate = Boilerplate()
        for member in remembered:
            self._boilerplate.learn(member.fingerprints)
        self._alerting = Alerting(db, self._config, self.tracker, deliver=self._deliver)
        self._stale = False

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the block whole. After a failure the model is ahead of the database, so it is read again."""
        with writing(self._db):
            if self._stale:
                self._load()
            self._stale = True
            yield
        self._stale = False

    def add(self, items: Sequence[Item]) -> list[int]:
        """Store and seat new items, in order, inside a `transaction`. Returns their arrival numbers."""
        if not items:
            return []
        db, tracker = self._db, self.tracker
        arrivals = list(enumerate(items, store.last_arrival(db) + 1))
        for arrival, item in arrivals:
            title, summary, fingerprints = self._boilerplate.clean(item.title, item.summary, item.publisher)
            step = tracker.add(arrival, item, self._analyser.terms(title, summary))
            step.member.fingerprints = fingerprints
            self._alerting.observe(step)
        changes = tracker.take_changes()
        store.save_changes(db, changes)
        window.save_window(db, changes.added, tracker.remembered[0].arrival, tracker.position)
        index_items(db, arrivals)
        self._alerting.save()
        return [arrival for arrival, _ in arrivals]
