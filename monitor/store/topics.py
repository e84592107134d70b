"""Writing items, and the topics that the sampler gave them."""

import json
from collections.abc import Iterable

from sqlite_utils import Database

from monitor.text.script import language
from monitor.topics.tracker import Changes


def last_arrival(db: Database) -> int:
    return db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'items'").fetchone()[0]


def stored_texts(db: Database, ids: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The title and summary stored under each of these ids that is taken."""
    rows = db.execute(
        "SELECT id, title, summary FROM items WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(ids))],
    )
    return {item_id: (title, summary) for item_id, title, summary in rows}


def live_births(db: Database) -> dict[int, float]:
    return dict(
        db.execute(
            """SELECT id, born FROM topics
               WHERE id IN (SELECT topic FROM items WHERE arrival >= (SELECT live FROM sampler))"""
        )
    )


def save_changes(db: Database, changes: Changes) -> None:
    many = db.conn.executemany
    many(
        """INSERT INTO items (arrival, topic, copy_of, id, title, summary, seen, published, url, publisher, feed, backlog, language)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            (
                m.arrival,
                m.topic,
                m.copy_of,
                i.id,
                i.title,
                i.summary,
                i.seen,
                i.published,
                i.url,
                i.publisher,
                i.feed,
                i.backlog,
                language(i.headline),
            )
            for m in changes.added
            for i in [m.item]
        ),
    )
    many(
        "UPDATE items SET topic = ? WHERE arrival = ?", ((m.topic, m.arrival) for m in changes.moved.values())
    )
    many("UPDATE items SET topic = ?2 WHERE topic = ?1", changes.merges.items())
    many("INSERT INTO seatings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", changes.seatings)
    many(
        """INSERT INTO topics (id, headline, title, keywords, size, publishers, born, updated, backlog)
           SELECT ?1, ?2, coalesce(?3, ''), coalesce(?4, ''), count(*), count(DISTINCT coalesce(publisher, id)),
                  coalesce(min(seen), 0), coalesce(max(seen), 0), 2 * total(backlog) > count(*)
           FROM items WHERE topic = ?1
           ON CONFLICT (id) DO UPDATE SET
               headline = coalesce(?2, headline), title = coalesce(?3, title), keywords = coalesce(?4, keywords),
               size = excluded.size, publishers = excluded.publishers, born = excluded.born,
               updated = excluded.updated, backlog = excluded.backlog""",
        (
            (topic, name[0].arrival, name[0].item.headline, " ".join(name[1]))
            if name
            else (topic, None, None, None)
            for topic, name in sorted(changes.names.items())
        ),
    )
    for topic, name in changes.names.items():
        if not name:
            _redirect_if_empty(db, topic)


def _redirect_if_empty(db: Database, topic: int) -> None:
    """An emptied topic leads to where most of its items are now."""
    if db.execute("SELECT 1 FROM items WHERE topic = ?", [topic]).fetchone():
        return
    (survivor,) = db.execute(
        """SELECT topic FROM items WHERE arrival IN (SELECT arrival FROM seatings WHERE origin = ?)
           GROUP BY topic ORDER BY count(*) DESC, topic LIMIT 1""",
        [topic],
    ).fetchone()
    db.execute("UPDATE topics SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1", [topic, survivor])
