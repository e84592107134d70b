"""The sampler's memory of recent items."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from sqlite_utils import Database

from monitor.item import Item
from monitor.store.database import UTF8
from monitor.store.regrouping import PACKED_TERMS
from monitor.text.terms import Terms
from monitor.topics.sampler import Meaning
from monitor.topics.topic import Member
from monitor.topics.tracker import Position


def load_members(db: Database) -> list[Member]:
    """Oldest first. An item that its feed has edited since comes back with the text that was grouped."""
    rows = db.execute(
        f"""SELECT arrival, {PACKED_TERMS},
                   topic, first_topic, began, turned_from, copy_of, stray, part,
                   id, coalesce(first_title, title), coalesce(first_summary, summary),
                   seen, published, url, publisher, feed, backlog
            FROM window JOIN items USING (arrival) ORDER BY arrival"""
    )
    members, shared = [], cache(lambda value: value)  # one copy of each name and of each topic's id
    for row in rows:
        item = Item(*row[12:])
        item.publisher = shared(item.publisher)
        members.append(Member(row[0], item, Terms.unpacked(*row[1:5]), *map(shared, row[5:7]), *row[7:12]))
    return members


def load_fingerprints(db: Database) -> list[list[int]]:
    rows = db.execute("SELECT fingerprints FROM window ORDER BY arrival")
    return [list(map(int, text.split())) for (text,) in rows]


def load_meanings(db: Database, encoder: str) -> dict[int, Meaning]:
    rows = db.execute("SELECT arrival, meaning FROM window WHERE encoder = ?", [encoder])
    return {arrival: np.frombuffer(meaning, np.int8) for arrival, meaning in rows}


def load_position(db: Database) -> Position:
    return Position(*db.execute("SELECT live, settled, next_topic FROM sampler").fetchone())


def save_members(db: Database, members: Sequence[Member], fingerprints: Iterable[list[int]]) -> None:
    db.conn.executemany(
        f"""INSERT INTO window (arrival, first_topic, began, turned_from,
                                title_terms, summary_terms, shown, roles, fingerprints)
            VALUES (?, ?, ?, ?, {UTF8}, {UTF8}, {UTF8}, ?, ?)""",
        (
            (
                member.arrival,
                member.first_topic,
                member.began,
                member.turned_from,
                *member.terms.packed(),
                " ".join(map(str, prints)),
            )
            for member, prints in zip(members, fingerprints, strict=True)
        ),
    )


def save_turns(db: Database, members: Iterable[Member]) -> None:
    db.conn.executemany(
        "UPDATE window SET began = ?, turned_from = ? WHERE arrival = ?",
        ((member.began, member.turned_from, member.arrival) for member in members),
    )


def save_meanings(db: Database, encoder: str, meanings: Mapping[int, Meaning]) -> None:
    db.conn.executemany(
        "UPDATE window SET encoder = ?, meaning = ? WHERE arrival = ?",
        ((encoder, meaning.tobytes(), arrival) for arrival, meaning in meanings.items()),
    )


def save_position(db: Database, position: Position, oldest: int) -> None:
    db.execute("UPDATE sampler SET live = ?, settled = ?, next_topic = ?", position)
    db.execute("DELETE FROM window WHERE arrival < ?", [oldest])
