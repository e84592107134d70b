"""Writing items, and the topics that the sampler gave them."""

import json
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING

from sqlite_utils import Database

from monitor.item import Item
from monitor.store.database import UTF8

if TYPE_CHECKING:  # a correction is stored without the sampler
    from monitor.topics.changes import Changes
    from monitor.topics.topic import Member

_OTHER_COLUMNS = ("id", "seen", "published", "url", "publisher", "feed", "backlog", "filed_under")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def insert_items(db: Database, members: Iterable["Member"]) -> None:
    fields = attrgetter(*_OTHER_COLUMNS)
    db.conn.executemany(
        f"""INSERT INTO items (arrival, topic, part, copy_of, language, title, summary,
                               {", ".join(_OTHER_COLUMNS)})
            VALUES (?, ?, ?, ?, ?, {UTF8}, {UTF8}{", ?" * len(_OTHER_COLUMNS)})""",
        (
            (
                m.arrival,
                m.topic,
                m.part,
                m.copy_of,
                m.language,
                m.item.title.encode(),
                m.item.summary.encode(),
                *fields(m.item),
            )
            for m in members
        ),
    )


def save_changes(db: Database, changes: "Changes") -> None:
    many = db.conn.executemany
    many(
        "UPDATE items SET topic = ?, part = ? WHERE arrival = ?",
        ((m.topic, m.part, m.arrival) for m in changes.moved.values()),
    )
    # A merge takes along the items that had already left the live window.
    many("UPDATE items SET topic = ?2 WHERE topic = ?1", changes.merges.items())
    many("UPDATE items SET stray = ?2 WHERE arrival = ?1", changes.strays.items())
    many("INSERT INTO seatings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", changes.decisions)
    recount(db, changes.touched)
    save_headlines(db, changes.names)
    many("UPDATE topics SET parent = ?2 WHERE id = ?1", changes.parents.items())
    last_left = {decision.origin: at for at, decision in enumerate(changes.decisions)}
    for topic in sorted(changes.vacated, key=lambda topic: last_left.get(topic, -1)):
        _rename_if_deserted(db, topic)
        _redirect_if_empty(db, topic)


def recount(db: Database, topics: Iterable[int]) -> None:
    db.execute(
        """INSERT INTO topics (id, title, keywords, size, publishers, born, updated, backlog)
           SELECT value, '', '[]', count(arrival), count(DISTINCT coalesce(publisher, items.id)),
                  coalesce(min(seen) FILTER (WHERE NOT stray), min(seen), 0), coalesce(max(seen), 0),
                  2 * total(backlog) > count(*)
           FROM json_each(?) LEFT JOIN items ON topic = value GROUP BY json_each.rowid
           ON CONFLICT (id) DO UPDATE SET size = excluded.size, publishers = excluded.publishers,
                  born = excluded.born, updated = excluded.updated, backlog = excluded.backlog""",
        [json.dumps(sorted(topics))],
    )


def save_headlines(db: Database, names: Mapping[int, tuple["Member", list[str]]]) -> None:
    """Each topic's headline item and keywords. A name that the user gave it stays its title."""
    db.conn.executemany(
        f"UPDATE topics SET headline = ?, title = coalesce(given_name, {UTF8}), keywords = ? WHERE id = ?",
        (
            (lead.arrival, lead.headline.encode(), _as_json(keywords), topic)
            for topic, (lead, keywords) in names.items()
        ),
    )


def load_headlines(db: Database, first_live: int) -> dict[int, int]:
    """The arrival that each live topic is named after."""
    query = "SELECT id, headline FROM topics WHERE id IN (SELECT topic FROM items WHERE arrival >= ?)"
    return dict(db.execute(query, [first_live]))


def _rename_if_deserted(db: Database, topic: int) -> None:
    """A topic whose headline has moved away, with no live item to replace it, takes its middle item's."""
    row = db.execute(
        """SELECT arrival, id, title, summary, seen, published, url, publisher FROM items
           WHERE topic = :id AND NOT EXISTS (
               SELECT 1 FROM topics JOIN items ON arrival = headline WHERE topics.id = :id AND topic = :id)
           ORDER BY arrival LIMIT 1 OFFSET (SELECT (size - 1) / 2 FROM topics WHERE id = :id)""",
        {"id": topic},
    ).fetchone()
    if row:
        query = "UPDATE topics SET headline = ?, title = coalesce(given_name, ?) WHERE id = ?"
        db.execute(query, [row[0], Item(*row[1:]).headline, topic])


def _redirect_if_empty(db: Database, topic: int) -> None:
    """An emptied topic leads to where most of its items were as the last one left, whenever the commit is."""
    if db.execute("SELECT 1 FROM items WHERE topic = ?", [topic]).fetchone():
        return
    (survivor,) = db.execute(
        """WITH last AS (
               SELECT max(id) AS id FROM seatings
               WHERE arrival IN (SELECT arrival FROM seatings WHERE origin = :id)
                 AND id <= (SELECT max(id) FROM seatings WHERE origin = :id)
               GROUP BY arrival)
           SELECT coalesce(merged_into, topics.id) AS survivor
           FROM last JOIN seatings USING (id) JOIN topics ON topics.id = seatings.topic
           WHERE survivor != :id GROUP BY survivor ORDER BY count(*) DESC, survivor LIMIT 1""",
        {"id": topic},
    ).fetchone()
    db.execute("UPDATE topics SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1", [topic, survivor])
