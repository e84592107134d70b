"""What a report reads about a period. Every list is cut to its length in SQLite."""

from typing import NamedTuple

from sqlite_utils import Database

from monitor.item import Item
from monitor.store.reading import ITEM_COLUMNS, stored_item

_IN_PERIOD = "seen BETWEEN :start AND :end"


class Period(NamedTuple):
    start: float
    end: float


class Totals(NamedTuple):
    items: int
    publishers: int
    topics: int
    first: float  # when the earliest of the items was seen


class Coverage(NamedTuple):
    """A topic within a period."""

    items: int
    publishers: int
    reports: list[Item]  # the first from each publisher, earliest first


def totals(db: Database, period: Period) -> Totals:
    query = f"""SELECT count(*), count(DISTINCT publisher), count(DISTINCT topic), coalesce(min(seen), :start)
                FROM items WHERE {_IN_PERIOD}"""
    return Totals(*db.execute(query, period._asdict()).fetchone())


def biggest_topics(db: Database, period: Period, limit: int) -> dict[int, int]:
    """Topics with their items in the period, most first. Backlog and lone publishers come last."""
    rows = db.execute(
        f"""SELECT id, recent
            FROM (SELECT topic, count(*) AS recent FROM items WHERE {_IN_PERIOD} GROUP BY +topic)
            CROSS JOIN topics ON id = topic
            ORDER BY backlog, publishers = 1, recent DESC, updated DESC LIMIT :limit""",
        period._asdict() | {"limit": limit},
    )
    return dict(rows)


def announced_topics(db: Database, period: Period, smaller_than: float) -> list[int]:
    """Small topics that were born and announced in the period: the pushed, then the most widely reported."""
    rows = db.execute(
        f"""SELECT today.id FROM alerts
           CROSS JOIN topics AS earlier ON earlier.id = topic
           CROSS JOIN topics AS today ON today.id = coalesce(earlier.merged_into, earlier.id)
           WHERE at BETWEEN :start AND :end AND kind IN ('emerging', 'rising', 'watch')
             AND today.born BETWEEN :start AND :end AND NOT today.backlog
           GROUP BY today.id
           HAVING (SELECT nullif(count(*), 0) FROM items WHERE topic = today.id AND +{_IN_PERIOD}) < :size
           ORDER BY max(push) DESC, today.publishers DESC, today.born DESC""",
        period._asdict() | {"size": smaller_than},
    )
    return [topic for (topic,) in rows]


def coverage(db: Database, topic: int, period: Period, limit: int) -> Coverage:
    rows = db.execute(
        f"""SELECT min(time), sum(count(*)) OVER (), count(*) OVER (), {ITEM_COLUMNS}
            FROM items INDEXED BY items_by_topic WHERE topic = :topic AND {_IN_PERIOD}
            GROUP BY coalesce(publisher, id) ORDER BY 1, arrival LIMIT :limit""",
        period._asdict() | {"topic": topic, "limit": limit},
    ).fetchall()
    items, publishers = rows[0][1:3] if rows else (0, 0)
    return Coverage(items, publishers, [stored_item(row[3:]).item for row in rows])


def headline_link(db: Database, topic: int, headline: str) -> str | None:
    """The link of the topic's earliest item with this headline, which may be the start of a summary."""
    query = f"SELECT {ITEM_COLUMNS} FROM items WHERE topic = ? AND title IN (?, '') ORDER BY time"
    items = (stored_item(row).item for row in db.execute(query, [topic, headline]))
    return next((item.link for item in items if item.headline == headline), None)
