"""What every reader needs: the time, items and alerts. Topics are in overview.py, feeds in health.py."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from monitor.item import Item
from monitor.store.database import writing
from monitor.store.lock import sampler_running

ITEM_COLUMNS = (
    "id, title, summary, seen, published, url, publisher, feed, backlog, "
    "arrival, topic, copy_of, language, first_title, first_summary"
)


@dataclass(slots=True)
class StoredItem:
    item: Item
    arrival: int
    topic: int
    copy_of: int | None  # arrival of the item whose text it repeats
    language: str
    first_title: str | None  # the text that was seated, once a feed has edited the item
    first_summary: str | None

    def as_seated(self) -> Item:
        if self.first_title is None:
            return self.item
        return replace(self.item, title=self.first_title, summary=self.first_summary or "")


class StoredAlert(NamedTuple):
    id: int
    kind: str
    topic: int | None  # after merges
    at: float
    title: str
    reason: str  # why it fired, in one line
    items: list[str]
    push: bool
    read: bool


@contextmanager
def one_view(db: Database) -> Iterator[None]:
    """Every read in the block sees the same state, whatever the daemon commits meanwhile."""
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


def daemon_running(db: Database) -> bool:
    """A replay holds the sampler's lock too, but it has no feeds, and its time is not today's."""
    path = Path(db.execute("SELECT file FROM pragma_database_list").fetchone()[0])
    return bool(db.execute("SELECT 1 FROM feeds WHERE active").fetchone()) and sampler_running(path)


def stream_now(db: Database, running: bool | None = None) -> float:
    """The newest item's time, or the clock's if a daemon is running and that is later."""
    (newest,) = db.execute("SELECT max(seen) FROM items").fetchone()
    if newest is None:
        return time.time()
    if running is None:
        running = daemon_running(db)
    return max(newest, time.time()) if running else newest


def data_version(db: Database) -> int:
    """A number that changes whenever another connection commits."""
    return db.execute("PRAGMA data_version").fetchone()[0]


def stored_item(row: Sequence[Any]) -> StoredItem:
    """Make a record from a row of ITEM_COLUMNS."""
    item = Item(*row[:9])
    item.backlog = bool(item.backlog)
    return StoredItem(item, *row[9:])


def all_items(db: Database, since: float | None = None) -> Iterator[StoredItem]:
    """Every item, or those first seen since a time, streamed in arrival order."""
    query = f"SELECT {ITEM_COLUMNS} FROM items WHERE :since IS NULL OR seen >= :since ORDER BY arrival"
    return map(stored_item, db.execute(query, {"since": since}))


def topic_items(db: Database, topic: int) -> list[StoredItem]:
    """A topic's items in the order they were reported."""
    query = f"SELECT {ITEM_COLUMNS} FROM items WHERE topic = ? ORDER BY time, arrival"
    return [stored_item(row) for row in db.execute(query, [topic])]


def all_alerts(db: Database, since: float | None = None) -> Iterator[StoredAlert]:
    """Every alert, or those since a time, oldest first."""
    return _alerts(db, "WHERE :since IS NULL OR at >= :since ORDER BY alerts.id", {"since": since})


def latest_alerts(db: Database, limit: int) -> list[StoredAlert]:
    return list(_alerts(db, "ORDER BY alerts.id DESC LIMIT :limit", {"limit": limit}))


def alerts_after(db: Database, alert_id: int) -> list[StoredAlert]:
    return list(_alerts(db, "WHERE alerts.id > :id ORDER BY alerts.id", {"id": alert_id}))


def _alerts(db: Database, clauses: str, parameters: dict[str, Any]) -> Iterator[StoredAlert]:
    rows = db.execute(
        f"""SELECT alerts.id, kind, coalesce(merged_into, topic), at, alerts.title,
                   coalesce(json_extract(evidence, '$.summary'), ''), items, push, read
            FROM alerts LEFT JOIN topics ON topics.id = topic {clauses}""",
        parameters,
    )
    for alert_id, kind, topic, at, title, reason, items, push, read in rows:
        yield StoredAlert(alert_id, kind, topic, at, title, reason, json.loads(items), bool(push), bool(read))


def mark_read(db: Database, through: int) -> None:
    """Mark every alert up to this id as read."""
    with writing(db):
        db.execute("UPDATE alerts SET read = 1 WHERE NOT read AND id <= ?", [through])


def last_arrival(db: Database) -> int:
    return db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'items'").fetchone()[0]


def stored_texts(db: Database, ids: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The title and summary stored under each of these ids that is taken."""
    rows = db.execute(
        "SELECT id, title, summary FROM items WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(ids))],
    )
    return {item_id: (title, summary) for item_id, title, summary in rows}
