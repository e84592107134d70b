"""Copying the database, and deleting its past."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from monitor.errors import MonitorError
from monitor.store.corrections import KEPT_TOPICS
from monitor.store.database import PRIVATE, compact, writing
from monitor.store.items import ITEM_COLUMNS, stored_item
from monitor.store.search import unindex_items

PRUNE_BATCH = 1000  # topics a transaction, so that no other writer waits long

# The sampler needs its live items, and a window without gaps.
_FIRST_NEEDED = """(
    SELECT arrival FROM window CROSS JOIN items USING (arrival)
    WHERE arrival >= (SELECT live FROM sampler) OR seen >= :before ORDER BY window.arrival LIMIT 1)"""
# A topic goes whole or not at all, so that its counts and headline stay true. It stays while the
# sampler needs one of its items, a push about it is waiting, or the user has starred or follows it.
_EXPIRED = f"""
    SELECT id, size FROM topics WHERE merged_into IS NULL AND updated < :before
    AND NOT EXISTS (SELECT 1 FROM items WHERE topic = topics.id AND arrival >= {_FIRST_NEEDED})
    AND id NOT IN (
        SELECT survivor FROM outbox CROSS JOIN alerts ON alerts.id = alert
        CROSS JOIN topics ON topics.id = topic WHERE pending)
    AND id NOT IN {KEPT_TOPICS}"""
_LISTED = "(SELECT value FROM json_each(:topics))"
_THEIR_ITEMS = f"(SELECT arrival FROM items WHERE topic IN {_LISTED})"
_THEIR_ITEM_IDS = f"(SELECT id FROM items WHERE topic IN {_LISTED})"
_THEIR_IDS = f"(SELECT id FROM topics WHERE id IN {_LISTED} OR merged_into IN {_LISTED})"
_THEIR_ALERTS = f"""(
    SELECT id FROM alerts WHERE topic IN {_THEIR_IDS} OR topic IS NULL AND at < :before
    AND id NOT IN (SELECT alert FROM outbox WHERE pending))"""
# The linker may still wake a story whose topics are all pruned.
_DELETE_DEAD_ENDS = """
    DELETE FROM story_exits WHERE NOT EXISTS (SELECT 1 FROM topics WHERE story = successor)
    AND successor NOT IN (SELECT story FROM story_exits UNION ALL SELECT abs(story) FROM story_memory)"""


class Expired(NamedTuple):
    topics: int
    items: int
    older_items: int  # all that are older than the cut, whether or not they may go


def back_up(db: Database, target: Path) -> None:
    """Copy one committed state, while others go on writing. The copy appears whole or not at all."""
    if target.exists():
        raise MonitorError(f"{target} exists already. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(PRIVATE)
            with closing(sqlite3.connect(draft)) as copy:
                db.conn.backup(copy)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise MonitorError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from error


def count_expired(db: Database, before: float) -> Expired:
    query = f"""SELECT count(*), coalesce(sum(size), 0), (SELECT count(*) FROM items WHERE seen < :before)
                FROM ({_EXPIRED})"""
    return Expired(*db.execute(query, {"before": before}).fetchone())


def prune_batch(db: Database, before: float) -> bool:
    """Delete some topics that ended before a time, with their items and alerts. True if more may remain.

    Identity keys and id counters are spared, so that no item returns and no id is used twice.
    """
    with writing(db):
        topics = [row[0] for row in db.execute(f"{_EXPIRED} LIMIT {PRUNE_BATCH}", {"before": before})]
        chosen = {"topics": json.dumps(topics), "before": before}
        rows = db.execute(
            f"SELECT {ITEM_COLUMNS} FROM items WHERE topic IN {_LISTED} ORDER BY arrival", chosen
        )
        unindex_items(db, ((item.arrival, item) for item in map(stored_item, rows)))
        db.execute(f"DELETE FROM outbox WHERE alert IN {_THEIR_ALERTS}", chosen)
        db.execute(f"DELETE FROM alerts WHERE id IN {_THEIR_ALERTS}", chosen)
        db.execute(f"DELETE FROM candidates WHERE topic IN {_THEIR_IDS}", chosen)
        db.execute(f"DELETE FROM seatings WHERE arrival IN {_THEIR_ITEMS}", chosen)
        db.execute(f"DELETE FROM window WHERE arrival < {_FIRST_NEEDED}", chosen)
        db.execute(f"DELETE FROM corrected_items WHERE item IN {_THEIR_ITEM_IDS}", chosen)
        db.execute(f"DELETE FROM items WHERE topic IN {_LISTED}", chosen)
        db.execute(f"DELETE FROM topics WHERE id IN {_THEIR_IDS}", chosen)
        if 0 < len(topics) < PRUNE_BATCH:
            db.execute(_DELETE_DEAD_ENDS)
    return len(topics) == PRUNE_BATCH


def shrink(db: Database) -> None:
    """Hand free pages back to the file system."""
    with writing(db):
        db.execute("INSERT INTO search (search) VALUES ('optimize')")
    compact(db)
