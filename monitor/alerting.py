"""The alert rules joined to the database."""

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.rules import Rules
from monitor.config import Config
from monitor.store import alerts as store
from monitor.topics.topic import Step
from monitor.topics.tracker import Tracker


class Alerting:
    def __init__(self, db: Database, config: Config, tracker: Tracker, *, deliver: bool) -> None:
        for arrival, mark in store.load_marks(db):
            if member := tracker.members.get(arrival):
                member.marks.add(mark)
        self._db = db
        self._rules = Rules(tracker, len({feed.outlet for feed in config.feeds}))
        self._unsaved: list[Alert] = []

    def observe(self, step: Step) -> None:
        self._unsaved += self._rules.observe(step)

    def save(self) -> None:
        census = self._rules.census
        if census.unsaved:
            store.save_marks(self._db, census.unsaved, census.oldest.arrival)
        for alert in self._unsaved:
            store.insert_alert(self._db, alert)
        census.unsaved.clear()
        self._unsaved.clear()
