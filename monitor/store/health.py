"""How the feeds are doing, and which of their troubles the user knows of."""

from dataclasses import fields

from sqlite_utils import Database

from monitor.alerts.health import FeedHealth, Troubles
from monitor.text.sentences import with_error_read


def feed_health(db: Database) -> list[FeedHealth]:
    """The feeds that are in the config."""
    columns = ", ".join(field.name for field in fields(FeedHealth))
    rows = db.query(f"SELECT {columns} FROM feeds WHERE active ORDER BY id")
    return [FeedHealth(**with_error_read(row)) for row in rows]


def has_feeds(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM feeds WHERE active LIMIT 1").fetchone())


def load_troubles(db: Database) -> Troubles:
    feeds = frozenset(feed for (feed,) in db.execute("SELECT feed FROM troubled_feeds"))
    ongoing, ended = db.execute("SELECT ongoing, ended FROM outage").fetchone()
    return Troubles(feeds, bool(ongoing), ended)


def save_troubles(db: Database, troubles: Troubles) -> None:
    db.execute("DELETE FROM troubled_feeds")
    db.conn.executemany("INSERT INTO troubled_feeds VALUES (?)", [(feed,) for feed in troubles.feeds])
    db.execute("UPDATE outage SET ongoing = ?, ended = ?", [troubles.outage, troubles.outage_ended])
