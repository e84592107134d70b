"""The trail that an item or a topic left, for `monitor why`."""

import json
from collections.abc import Callable
from typing import NamedTuple

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.ranking import Verdict
from monitor.store.alerts import ALERT_COLUMNS, read_alert
from monitor.store.reading import ITEM_COLUMNS, StoredItem, stored_item

_ITS_IDS = "(SELECT :topic UNION ALL SELECT id FROM topics WHERE merged_into = :topic)"


class Seating(NamedTuple):
    at: float | None  # None once the item that prompted it is pruned
    reason: str
    origin: int | None
    topic: int
    evidence: float
    nearest: int | None
    kept_from: int | None


def item_by_id(db: Database, item_id: str) -> StoredItem | None:
    return _item(db, "id", item_id)


def item_by_arrival(db: Database, arrival: int | None) -> StoredItem | None:
    return _item(db, "arrival", arrival)


def item_by_url(db: Database, url: str, page_of: Callable[[str], str]) -> StoredItem | None:
    """The first item with this link, or else with another spelling of it."""
    if found := _item(db, "url", url):
        return found
    page = page_of(url)
    host = page.partition("/")[0].partition("?")[0]
    rows = db.execute("SELECT arrival, url FROM items WHERE instr(lower(url), ?)", [host]).fetchall()
    return item_by_arrival(db, next((arrival for arrival, link in rows if page_of(link) == page), None))


def _item(db: Database, column: str, value: object) -> StoredItem | None:
    row = db.execute(
        f"SELECT {ITEM_COLUMNS} FROM items WHERE {column} = ? ORDER BY arrival", [value]
    ).fetchone()
    return row and stored_item(row)


def feed_address(db: Database, feed: int | None) -> str | None:
    row = db.execute("SELECT address FROM feeds WHERE id = ?", [feed]).fetchone()
    return row and row[0]


def seatings(db: Database, arrival: int) -> list[Seating]:
    rows = db.execute(
        """SELECT seen, reason, origin, seatings.topic, evidence, nearest, kept_from
           FROM seatings LEFT JOIN items ON items.arrival = during
           WHERE seatings.arrival = ? ORDER BY seatings.id""",
        [arrival],
    )
    return list(map(Seating._make, rows))


def topic_alerts(db: Database, topic: int) -> dict[int, Alert]:
    """By id, the alerts on a topic, and those that cited its items while they sat elsewhere."""
    rows = db.execute(
        f"""SELECT id, {ALERT_COLUMNS} FROM alerts WHERE topic IN {_ITS_IDS}
            OR at >= (SELECT min(seen) FROM items WHERE topic = :topic) AND EXISTS (
                SELECT 1 FROM json_each(alerts.items)
                WHERE value IN (SELECT id FROM items WHERE topic = :topic))
            ORDER BY id""",
        {"topic": topic},
    )
    return {row[0]: read_alert(row[1:]) for row in rows}


def best_verdict(db: Database, topic: int) -> Verdict | None:
    """How the ranking judged a topic when it came closest to a push. None if it never emerged."""
    row = db.execute(
        f"SELECT verdict FROM candidates WHERE topic IN {_ITS_IDS} ORDER BY pushed IS NULL, score DESC",
        {"topic": topic},
    ).fetchone()
    return row and Verdict(**json.loads(row[0]))
