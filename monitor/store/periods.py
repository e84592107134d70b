"""What happened in a period."""

import json
from collections.abc import Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sqlite_utils import Database

from monitor.records.news import Kind
from monitor.store.items import ITEM_COLUMNS, PUBLISHER_KEY, count_seen, stored_item
from monitor.store.summaries import ITS_IDS
from monitor.topics.standing import Activity

if TYPE_CHECKING:
    from monitor.records.brief import Coverage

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

    publishers: int | None = None  # at least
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
    """Likewise, for some topics."""
    stories = "SELECT value FROM json_each(:stories) UNION ALL SELECT story FROM routines WHERE :routine"
    chosen = f"""SELECT value FROM json_each(:topics)
                 UNION ALL SELECT id FROM topics INDEXED BY topics_by_story
                 WHERE story IS NOT NULL AND story IN ({stories}) AND updated >= :start"""
    if among.publishers:
        chosen += f" UNION ALL SELECT id FROM {_gaining(db, period)} AND publishers >= :publishers"
    rows = db.execute(
        f"""SELECT id, {_GAINED}, {_AFTER_GAINED} FROM topics
            WHERE id IN ({chosen}) AND merged_into IS NULL ORDER BY id""",
        period._asdict()
        | {
            "publishers": among.publishers,
            "routine": among.routine,
            "topics": _listed([*among.topics, *(-strand for strand in among.strands if strand < 0)]),
            "stories": _listed([strand for strand in among.strands if strand > 0]),
        },
    )
    return [topic for topic in map(_activity, rows) if topic.gained]


def topic_activity(db: Database, period: Period, topic: int) -> Activity:
    """It may have gained nothing."""
    query = f"SELECT id, {_GAINED}, {_AFTER_GAINED} FROM topics WHERE id = :topic"
    return _activity(db.execute(query, {"topic": topic, **period._asdict()}).fetchone())


def most_gained(db: Database, period: Period, size: float) -> int:
    """By any one topic of at least this size."""
    query = f"SELECT coalesce(max({_GAINED}), 0) FROM {_gaining(db, period)} AND size >= :size"
    return db.execute(query, {"size": size, **period._asdict()}).fetchone()[0]


def count_gaining(db: Database, period: Period) -> int:
    """The topics that gained items."""
    return db.execute(f"SELECT count(*) FROM {_gaining(db, period)}", period._asdict()).fetchone()[0]


def strand_ceilings(db: Database, period: Period, bound: float = 0) -> Iterator[tuple[int, int]]:
    """Each strand with the most items that it can have gained, the highest first.

    With a `bound`, only those with a topic that has so many items, is backlog, or is older than the period.
    """
    having = "HAVING max(size >= :bound OR backlog OR born < :start)" if bound else ""
    query = f"SELECT {_STRAND}, sum(size) FROM {_gaining(db, period)} GROUP BY 1 {having} ORDER BY 2 DESC"
    return db.execute(query, {"bound": bound, **period._asdict()})


def _gaining(db: Database, period: Period) -> str:
    """SQL for the topics that gained items. Their own index is quickest, but passes over all later ones."""
    updated = "topics INDEXED BY topics_by_updated WHERE merged_into IS NULL AND updated >= :start"
    later = "SELECT 1 FROM items WHERE seen > ? LIMIT 1 OFFSET ?"
    if not db.execute(later, [period.end, 0]).fetchone():
        return updated
    if not db.execute(later, [period.end, count_seen(db, *period)]).fetchone():
        return f"{updated} AND (updated <= :end OR {_GAINED})"
    return "topics WHERE id IN (SELECT topic FROM items WHERE seen BETWEEN :start AND :end)"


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
        f"""SELECT min(iif(stray, 9e999, time)), arrival, count(*), {ITEM_COLUMNS}
            FROM items INDEXED BY items_by_topic WHERE topic = ? AND seen BETWEEN ? AND ?
            GROUP BY {PUBLISHER_KEY}""",
        [topic, *period],
    ).fetchall()
    rows.sort()  # and counted here: for a few rows, each temporary table in SQLite costs more than the query
    return Coverage(sum(row[2] for row in rows), len(rows), tuple(stored_item(r[3:]) for r in rows[:limit]))


def _listed(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))
