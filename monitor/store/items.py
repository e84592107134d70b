"""Reading items."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from monitor.item import Item
from monitor.records import moment
from monitor.records.news import StoredItem

ITEM_COLUMNS = (
    "items.id, items.topic, items.title, summary, url, publisher, items.arrival, language, copy_of, "
    "first_title, first_summary, items.backlog, seen, published, "
    "(SELECT story FROM topics AS its WHERE its.id = items.topic AND story NOT IN routines), "
    "(SELECT section FROM topics AS its WHERE its.id = items.topic), filed_under"
)
# What publishers are counted by: `Article.publisher_key`.
PUBLISHER_KEY = "coalesce(publisher, items.id)"


class PastDecision(NamedTuple):
    """One decision on where an item belongs."""

    at: float | None  # None once the item that prompted it is pruned
    reason: str
    origin: int | None
    topic: int
    evidence: float
    nearest: int | None
    kept_from: int | None


class Stamp(NamedTuple):
    seen: float
    from_feed: bool


def stored_item(row: Sequence[Any]) -> StoredItem:
    """Make a record from a row of ITEM_COLUMNS."""
    *fields, backlog, seen, published, story, section, filed_under = row
    seen = moment(seen)
    return StoredItem(*fields, bool(backlog), seen, moment(published) or seen, story, section, filed_under)  # type: ignore[call-arg]


def select_items(db: Database, clauses: str, *parameters: object) -> Iterator[StoredItem]:
    return map(stored_item, db.execute(f"SELECT {ITEM_COLUMNS} FROM items {clauses}", parameters))


def all_items(db: Database, since: float | None = None) -> Iterator[StoredItem]:
    """Every item, or those first seen since a time, streamed in arrival order."""
    if since is None:
        return select_items(db, "ORDER BY arrival")
    first = "(SELECT min(+arrival) FROM items WHERE seen >= ?1)"
    return select_items(db, f"WHERE arrival >= {first} AND +seen >= ?1 ORDER BY arrival", since)


def items_as_first_seen(db: Database, since: float = 0) -> list[Item]:
    """In arrival order, as the pipeline was given them."""
    rows = db.execute(
        """SELECT id, coalesce(first_title, title), coalesce(first_summary, summary), seen, published, url,
                  publisher, feed, backlog, filed_under
           FROM items WHERE seen >= ? ORDER BY arrival""",
        [since],
    )
    return [Item(*row) for row in rows]


def topic_items(db: Database, topic: int) -> list[StoredItem]:
    """A topic's items in the order they were reported."""
    return list(select_items(db, "WHERE topic = ? ORDER BY time, arrival", topic))


def items_titled(db: Database, topic: int, title: str) -> Iterator[StoredItem]:
    """A topic's items whose title begins with this or is empty, earliest first."""
    clauses = "WHERE topic = ? AND (title = '' OR instr(title, ?) = 1) ORDER BY time"
    return select_items(db, clauses, topic, title)


def items_by_arrival(db: Database, arrivals: Iterable[int | None]) -> dict[int, StoredItem]:
    found = select_items(db, "WHERE arrival IN (SELECT value FROM json_each(?))", json.dumps(list(arrivals)))
    return {item.arrival: item for item in found}


def item_by_arrival(db: Database, arrival: int | None) -> StoredItem | None:
    return next(select_items(db, "WHERE arrival = ?", arrival), None)


def item_by_id(db: Database, item_id: str) -> StoredItem | None:
    return next(select_items(db, "WHERE id = ?", item_id), None)


def item_by_url(db: Database, url: str) -> StoredItem | None:
    return next(select_items(db, "WHERE url = ? ORDER BY arrival LIMIT 1", url), None)


def links_like(db: Database, host: str, path: str) -> list[tuple[int, str]]:
    """The arrival and link of each item that may be at this path, unquoted, of this host, in lower case."""
    query = """SELECT arrival, url FROM items
               WHERE (instr(url, :path) OR instr(url, '%')) AND instr(lower(url), :host)"""
    return db.execute(query, {"host": host, "path": path}).fetchall()


def feed_of(db: Database, arrival: int) -> tuple[str, str] | None:
    """The publisher and address of the feed that brought an item."""
    query = "SELECT feeds.publisher, address FROM items JOIN feeds ON feeds.id = feed WHERE arrival = ?"
    return db.execute(query, [arrival]).fetchone()


def decisions(db: Database, arrival: int) -> list[PastDecision]:
    rows = db.execute(
        """SELECT seen, reason, origin, seatings.topic, evidence, nearest, kept_from
           FROM seatings LEFT JOIN items ON items.arrival = during
           WHERE seatings.arrival = ? ORDER BY seatings.id""",
        [arrival],
    )
    return list(map(PastDecision._make, rows))


def newest_seen(db: Database, until: float = float("inf")) -> float | None:
    return db.execute("SELECT max(seen) FROM items WHERE seen <= ?", [until]).fetchone()[0]


def newest_items(db: Database, until: float, limit: int) -> list[Stamp]:
    query = "SELECT seen, feed IS NOT NULL FROM items WHERE seen <= ? ORDER BY seen DESC LIMIT ?"
    return list(map(Stamp._make, db.execute(query, [until, limit])))


def count_seen(db: Database, start: float, end: float) -> int:
    return db.execute("SELECT count(*) FROM items WHERE seen BETWEEN ? AND ?", [start, end]).fetchone()[0]


def oldest_seen(db: Database, since: float) -> float | None:
    return db.execute("SELECT min(seen) FROM items WHERE seen >= ?", [since]).fetchone()[0]


def count_publishers(db: Database, most: int) -> int:
    query = f"SELECT count(*) FROM (SELECT DISTINCT {PUBLISHER_KEY} FROM items LIMIT ?)"
    return db.execute(query, [most]).fetchone()[0]


def last_arrival(db: Database) -> int:
    return db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'items'").fetchone()[0]


def stored_texts(db: Database, ids: Iterable[str]) -> dict[str, set[tuple[str, str]]]:
    """For each of these ids that is taken, its title and summary: as they are, and as they were seated."""
    rows = db.execute(
        """SELECT id, title, summary, coalesce(first_title, title), coalesce(first_summary, summary)
           FROM items WHERE id IN (SELECT value FROM json_each(?))""",
        [json.dumps(list(ids))],
    )
    return {
        id: {(title, summary), (first_title, first_summary)}
        for id, title, summary, first_title, first_summary in rows
    }
