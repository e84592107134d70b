"""What happened in a period."""

import json
from collections.abc import Collection, Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sqlite_utils import Database

from monitor.records.news import Kind
from monitor.store.items import ITEM_COLUMNS, PUBLISHER_KEY, stored_item
from monitor.store.summaries import ITS_IDS
from monitor.topics.standing import Activity

if TYPE_CHECKING:
    from monitor.records.brief import Coverage

_RECENT_TOPICS = "topics INDEXED BY topics_by_updated WHERE merged_into IS NULL AND updated >= :start"
_GAINED = """iif(size = 1, updated BETWEEN :start AND :end,
    (SELECT count(*) FROM items WHERE topic = topics.id AND seen BETWEEN :start AND :end))"""
_STRAND = "iif(story IS NULL OR story IN routines, -id, story)"  # such a topic stands for itself
# The rest of an Activity.
_AFTER_GAINED = "size, publishers, born, backlog, story, section, story IN routines, 1"
_activity = partial(tuple.__new__, Activity)  # twice as quick as `_make`


class Period(NamedTuple):
    start: float
    end: float


class Among(NamedTuple):
    """The topics that meet any one of these."""

    publishers: float = inf  # at least
    topics: Collection[int] = ()
    strands: Collection[int] = ()  # as `strand_ceilings` names them
    routine: bool = False


def activity(db: Database, period: Period) -> list[Activity]:
    """Each topic that gained items, by id."""
    rows = db.execute(
        f"""SELECT id, gained, {_AFTER_GAINED}
            FROM (SELECT topic, count(*) AS gained FROM items WHERE seen BETWEEN ? AND ? GROUP BY +topic)
            CROSS JOIN topics ON id = topic""",
        period,
    )
    return list(map(_activity, rows))


def activity_among(db: Database, period: Period, among: Among) -> list[Activity]:
    """Likewise, for some topics. It passes over all that were updated since the start."""
    rows = db.execute(
        f"""SELECT id, {_GAINED}, {_AFTER_GAINED} FROM topics WHERE id IN (
                SELECT id FROM {_RECENT_TOPICS} AND (
                    publishers >= :publishers
                    OR :routine AND story IN routines
                    OR id IN (SELECT value FROM json_each(:topics))
                    OR {_STRAND} IN (SELECT value FROM json_each(:strands))))
            ORDER BY id""",
        period._asdict()
        | {
            "publishers": among.publishers,
            "routine": among.routine,
            "topics": _listed(among.topics),
            "strands": _listed(among.strands),
        },
    )
    return [topic for topic in map(_activity, rows) if topic.gained]


def topic_activity(db: Database, period: Period, topic: int) -> Activity:
    """It may have gained nothing."""
    query = f"SELECT id, {_GAINED}, {_AFTER_GAINED} FROM topics WHERE id = :topic"
    return _activity(db.execute(query, {"topic": topic, **period._asdict()}).fetchone())


def most_gained(db: Database, period: Period, size: float) -> int:
    """By any one topic of at least this size."""
    query = f"SELECT coalesce(max({_GAINED}), 0) FROM {_RECENT_TOPICS} AND size >= :size"
    return db.execute(query, {"size": size, **period._asdict()}).fetchone()[0]


def strand_ceilings(db: Database, period: Period) -> Iterator[tuple[int, int]]:
    """Each story with the most items that it can have gained, the highest first."""
    query = f"SELECT {_STRAND}, sum(size) FROM {_RECENT_TOPICS} GROUP BY 1 ORDER BY 2 DESC"
    return db.execute(query, {"start": period.start})


def topic_publishers(db: Database, period: Period, topics: Collection[int]) -> list[tuple[int, str | None]]:
    query = """SELECT DISTINCT topic, publisher FROM items INDEXED BY items_by_topic
               WHERE topic IN (SELECT value FROM json_each(?)) AND seen BETWEEN ? AND ?"""
    return db.execute(query, [_listed(topics), *period]).fetchall()


def alerted_topics(db: Database, period: Period, kinds: Collection[Kind]) -> dict[int, bool]:
    """Each topic that had such an alert, and whether one was chosen for pushing."""
    rows = db.execute(
        f"""SELECT survivor, max(push) FROM alerts CROSS JOIN topics ON topics.id = topic
            WHERE at BETWEEN ? AND ? AND kind IN ({", ".join("?" * len(kinds))}) GROUP BY 1""",
        [*period, *kinds],
    )
    return dict(rows)


def was_alerted(db: Database, period: Period, kinds: Collection[Kind], topic: int) -> bool:
    query = f"""SELECT EXISTS (SELECT 1 FROM alerts WHERE topic IN {ITS_IDS} AND +at BETWEEN :start AND :end
                               AND +kind IN (SELECT value FROM json_each(:kinds)))"""
    values = {"topic": topic, "kinds": json.dumps(list(kinds)), **period._asdict()}
    return bool(db.execute(query, values).fetchone()[0])


def count_named_publishers(db: Database, period: Period) -> int:
    query = "SELECT count(DISTINCT publisher) FROM items WHERE seen BETWEEN ? AND ?"
    return db.execute(query, period).fetchone()[0]


def coverage(db: Database, topic: int, period: Period, limit: int) -> "Coverage":
    """Each publisher's first report, in order. A stray comes last."""
    from monitor.records.brief import Coverage  # most commands do without a report's records

    rows = db.execute(
        f"""SELECT min(iif(stray, 9e999, time)), sum(count(*)) OVER (), count(*) OVER (), {ITEM_COLUMNS}
            FROM items INDEXED BY items_by_topic WHERE topic = ? AND seen BETWEEN ? AND ?
            GROUP BY {PUBLISHER_KEY} ORDER BY 1, arrival LIMIT ?""",
        [topic, *period, limit],
    ).fetchall()
    items, publishers = rows[0][1:3] if rows else (0, 0)
    return Coverage(items, publishers, tuple(stored_item(row[3:]) for row in rows))


def _listed(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))
