"""The alert rules joined to the database."""

from operator import attrgetter

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.health import FeedRecord, assess
from monitor.alerts.routing import recipients
from monitor.alerts.rules import Rules
from monitor.config import Config
from monitor.store import alerts as store
from monitor.store import outbox
from monitor.store.database import writing
from monitor.store.health import feed_health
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


def check_health(db: Database, config: Config, now: float) -> None:
    """Queue one alert for any feed trouble that the user has not been told of. Cheap enough for every tick."""
    feeds = [FeedRecord(*attrgetter(*FeedRecord._fields)(feed)) for feed in feed_health(db)]
    known = store.load_troubles(db)
    troubles, alert = assess(feeds, known, now)
    if troubles != known:
        with writing(db):
            store.save_troubles(db, troubles)
            if alert:
                outbox.enqueue(db, store.insert_alert(db, alert), recipients(alert, config.alerts))
