"""Each feed's standing and schedule."""

from collections.abc import Iterable
from dataclasses import asdict, fields

from sqlite_utils import Database

from monitor.feeds.schedule import FeedState
from monitor.feeds.settings import Feed
from monitor.text.sentences import to_column, with_error_read

_COLUMNS = [field.name for field in fields(FeedState)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM feeds WHERE active"
_UPDATE = f"UPDATE feeds SET {', '.join(f'{name} = :{name}' for name in _COLUMNS[2:])} WHERE id = :id"


def adopt_feeds(db: Database, intervals: Iterable[tuple[Feed, float]], now: float) -> None:
    """Make these the active feeds. One that is failing is due at once: its cause may just have been fixed."""
    db.execute("UPDATE feeds SET paused = 0 WHERE NOT active")
    db.execute("UPDATE feeds SET active = 0")
    for feed, interval in intervals:
        values = [feed.fingerprint, feed.address, now, interval]
        updated = db.execute(
            """UPDATE feeds SET active = 1, address = ?2,
                                due = max(retry_after, min(due, iif(failures, ?3, ?3 + ?4)))
               WHERE fingerprint = ?1""",
            values,
        )
        if not updated.rowcount:
            db.execute(
                "INSERT INTO feeds (fingerprint, address, publisher, added, due) VALUES (?1, ?2, '', ?3, ?3)",
                values[:3],
            )
    # A feed that has left the config has no number: the next one has taken it.
    db.execute(
        """UPDATE feeds SET address = substr(address, 1, instr(address, '#') - 1)
           WHERE NOT active AND instr(address, '#')"""
    )


def active_feeds(db: Database) -> list[FeedState]:
    return [FeedState(**with_error_read(row)) for row in db.query(_SELECT)]


def due_feeds(db: Database, now: float) -> list[FeedState]:
    """A last poll in the future means that the clock was set back, and the due time with it means nothing."""
    rows = db.query(f"{_SELECT} AND NOT paused AND (due <= ?1 OR last_poll > ?1 + 60)", [now])
    return [FeedState(**with_error_read(row)) for row in rows]


def all_failing(db: Database) -> bool:
    return bool(db.execute("SELECT min(failures) FROM feeds WHERE active").fetchone()[0])


def save_feed(db: Database, state: FeedState) -> None:
    db.execute(_UPDATE, asdict(state) | {"error": to_column(state.error)})
