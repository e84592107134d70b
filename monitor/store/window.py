"""The sampler's memory of recent items."""

import json
from collections.abc import Iterable, Sequence
from sys import intern

from sqlite_utils import Database

from monitor.item import Item
from monitor.text.terms import Terms
from monitor.topics.topic import Member


def _terms(*columns: str) -> Terms:
    return Terms(*(list(map(intern, column.split())) for column in columns))


def stored_terms(db: Database, arrivals: Iterable[int]) -> dict[int, Terms]:
    """The terms of those items that the sampler still remembers."""
    rows = db.execute(
        "SELECT arrival, title, summary, shown FROM window WHERE arrival IN (SELECT value FROM json_each(?))",
        [json.dumps(list(arrivals))],
    )
    return {arrival: _terms(*columns) for arrival, *columns in rows}


def load_window(db: Database) -> list[Member]:
    rows = db.execute(
        """SELECT arrival, topic, copy_of, fingerprints, window.title, window.summary, shown,
                  id, coalesce(first_title, items.title), coalesce(first_summary, items.summary),
                  seen, published, url, publisher, feed, backlog
           FROM window JOIN items USING (arrival) ORDER BY arrival"""
    )
    return [
        Member(r[0], Item(*r[7:]), _terms(*r[4:7]), r[1], list(map(int, r[3].split())), r[2]) for r in rows
    ]


def load_position(db: Database) -> tuple[int, int, int]:
    return db.execute("SELECT live, settled, next_topic FROM sampler").fetchone()


def save_window(db: Database, added: Sequence[Member], oldest: int, position: tuple[int, int, int]) -> None:
    db.conn.executemany(
        "INSERT INTO window VALUES (?, ?, ?, ?, ?)",
        (
            (
                member.arrival,
                " ".join(member.terms.title),
                " ".join(member.terms.summary),
                " ".join(member.terms.shown),
                " ".join(map(str, member.fingerprints)),
            )
            for member in added
        ),
    )
    db.execute("DELETE FROM window WHERE arrival < ?", [oldest])
    db.execute("UPDATE sampler SET live = ?, settled = ?, next_topic = ?", position)
