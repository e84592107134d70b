"""One state of the database, and the time at which it stands."""

from collections.abc import Callable, Collection
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from sqlite_utils import Database

from monitor.api.labels import LabelsInForce, dismissal_time
from monitor.api.mutes import mute_query, muted
from monitor.api.sections import weighed
from monitor.engine.stream_time import newest_time
from monitor.records.news import YOUNG, Standing
from monitor.sections.preferences import Preferences
from monitor.store import corrections, periods, preferences, stories
from monitor.store.items import count_seen
from monitor.store.periods import Among, Period
from monitor.topics.standing import ANNOUNCING, BIG_ITEMS, Activity, Standings

if TYPE_CHECKING:
    from monitor.store.selection import Selector
    from monitor.text.query.tree import Query


class View:
    """Each fact is worked out once, when it is first needed, so all reads in a view agree."""

    def __init__(self, db: Database, clock: Callable[[], float], is_running: Callable[[], bool]) -> None:
        self.db, self._clock, self._is_running = db, clock, is_running
        self.shared_label = cache(partial(stories.shared_label, db))
        self.announced = cache(partial(periods.alerted_topics, db, kinds=ANNOUNCING))
        self.most_gained = cache(partial(periods.most_gained, db, size=BIG_ITEMS))

    @cached_property
    def running(self) -> bool:
        return self._is_running()

    @cached_property
    def now(self) -> float:
        """The newest item's time, or the clock's if a daemon is running and that is later."""
        newest = newest_time(self.db, self._clock())
        if newest is None:
            return self._clock()
        return max(newest, self._clock()) if self.running else newest

    @cached_property
    def labels(self) -> LabelsInForce:
        found = corrections.labels(self.db)
        is_timed = any(label.until for label in found)
        return LabelsInForce(found, dismissal_time(self.db, self._clock()) if is_timed else 0)

    @cached_property
    def last_look(self) -> int | None:
        return corrections.last_look(self.db)

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences(preferences.in_force(self.db))

    @cached_property
    def mute_query(self) -> "Query | None":
        return mute_query(self.db)

    @cached_property
    def may_hide(self) -> bool:
        """Whether the user has said anything that can make a topic `hidden`."""
        weights = *self.preferences.sections.values(), *self.preferences.publishers.values()
        return 0 in weights or self.mute_query is not None or self.labels.any("dismiss")

    @cached_property
    def selector(self) -> "Selector":
        from monitor.store.selection import Selector  # most commands do without the matcher

        return Selector(self.db)

    def active(self, period: Period, among: Among | None = None) -> list[Activity]:
        """The topics that gained items, or some of them, less the hidden."""
        db = self.db
        active = periods.activity_among(db, period, among) if among else periods.activity(db, period)
        active = weighed(db, period, active, self.preferences)
        hidden = self.hidden(active)
        return [topic for topic in active if topic.id not in hidden] if hidden else active

    def standings(self, period: Period, among: Among | None = None) -> Standings:
        """Each stands as it would among all, the hidden too."""
        active = self.active(period, among)
        return Standings(active, self.announced(period), self.most_gained(period), *period)

    def standing(self, topic: Activity, period: Period) -> Standing:
        announced = [topic.id] if periods.was_alerted(self.db, period, ANNOUNCING, topic.id) else []
        return Standings((), announced, self.most_gained(period), *period).of(topic)

    def young_in(self, period: Period) -> Callable[[Activity], bool]:
        standings = Standings((), (), self.most_gained(period), *period)
        return lambda topic: standings.of(topic) in YOUNG

    def totals(self, period: Period) -> tuple[int, int]:
        """The topics that gained items, less the hidden, and the items that they gained."""
        if self.may_hide:
            active = self.active(period)
            return len(active), sum(topic.gained for topic in active)
        return periods.count_gaining(self.db, period), count_seen(self.db, *period)

    def hidden(self, active: Collection[Activity]) -> set[int]:
        """Those that the user wants in no list."""
        unwanted = {topic.id for topic in active if not topic.interest}
        return unwanted | muted(self, active) | self.labels.dismissed(active)
