"""What the user's stars, names, dismissals and followings mean for each topic and story."""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from monitor.engine.stream_time import newest_time
from monitor.records.corrections import Action, Scope
from monitor.store import stories
from monitor.store.corrections import Label
from monitor.store.health import has_feeds
from monitor.topics.standing import Activity


def dismissal_time(db: Database, clock: float) -> float:
    """Dismissals run by the clock, daemon or no daemon. In a database of replayed files, by the stream."""
    return clock if has_feeds(db) else newest_time(db, clock) or clock


def placed(db: Database, action: Action, scope: Scope, id: int) -> tuple[Scope, int]:
    """A story of one topic is dismissed as that topic, which may yet turn out to belong to a big story."""
    if (action, scope) == ("dismiss", "story") and stories.count_topics(db, id, 2) == 1:
        return "topic", stories.topic_ids(db, id, 1)[0]
    return scope, id


def places(db: Database, action: Action, scope: Scope, id: int) -> set[tuple[Scope, int]]:
    """Where such a label may be: a story that has one topic now may have had more when it was given."""
    return {(scope, id), placed(db, action, scope, id)}


class LabelsInForce:
    """Those that hold at one time."""

    def __init__(self, labels: list[Label], now: float) -> None:
        self.all = [label for label in labels if label.until is None or now < label.until]
        self._on: defaultdict[tuple[Scope, int | None], list[Label]] = defaultdict(list)
        for label in self.all:
            self._on[label.scope, label.place].append(label)

    def at(self, scope: Scope, id: int | None) -> list[Label]:
        return self._on.get((scope, id), [])

    def on(self, topic: int | None, story: int | None) -> list[Label]:
        return self.at("topic", topic) + self.at("story", story)

    def has(self, action: Action, topic: int | None, story: int | None) -> bool:
        return any(label.action == action for label in self.on(topic, story))

    def any(self, action: Action) -> bool:
        return any(label.action == action for label in self.all)

    def dismissed(self, topics: Iterable[Activity]) -> set[int]:
        if not self.any("dismiss"):
            return set()
        return {each.id for each in topics if self.has("dismiss", each.id, each.story)}

    def note(self, topic: int) -> str | None:
        """Its latest, which may be empty. None unless it is starred."""
        notes = [label.text for label in self.on(topic, None) if label.action == "star"]
        return next(filter(None, reversed(notes)), "") if notes else None
