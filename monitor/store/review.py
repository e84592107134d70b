"""Hindsight: which pushes grew into big stories, how early they came, and which big stories had none."""

import json
import math
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from monitor.item import DAY

BIG = 8  # publishers


class Push(NamedTuple):
    kind: str
    topic: int  # after merges
    at: float
    title: str
    items: list[str]
    publishers_then: int
    publishers_now: int
    lead: float | None  # seconds before its topic became big; None if it has not


class Story(NamedTuple):
    topic: int
    born: float
    title: str
    publishers: int


@dataclass(frozen=True)
class Review:
    big: int
    days: float
    emerging: list[int]  # the publishers that each has now
    pushes: list[Push]
    big_stories: int
    missed: list[Story]  # the biggest first


def usual_big(db: Database) -> int:
    """Eight publishers, or most of them where there are few."""
    (publishers,) = db.execute("SELECT count(DISTINCT coalesce(publisher, id)) FROM items").fetchone()
    return min(BIG, max(math.ceil(0.55 * publishers), min(publishers, 4), 1))


def review(db: Database, since: float, big: int) -> Review:
    first, last = db.execute("SELECT min(seen), max(seen) FROM items WHERE seen >= ?", [since]).fetchone()
    rows = db.execute(
        """SELECT kind, push, now.id, at, alerts.title, items, json_array_length(evidence, '$.publishers'),
                  now.publishers
           FROM alerts JOIN topics AS old ON old.id = topic
           JOIN topics AS now ON now.id = coalesce(old.merged_into, old.id)
           WHERE at >= ? ORDER BY alerts.id""",
        [since],
    ).fetchall()
    pushes = [
        Push(kind, topic, at, title, json.loads(items), then, now, _lead(db, topic, at, big))
        for kind, push, topic, at, title, items, then, now in rows
        if push
    ]
    told = {push.topic for push in pushes}
    stories = db.execute(
        """SELECT id, born, title, publishers FROM topics
           WHERE merged_into IS NULL AND born >= ? AND publishers >= ? AND NOT backlog
           ORDER BY publishers DESC, id""",
        [since, big],
    ).fetchall()
    return Review(
        big,
        (last - first) / DAY if first is not None else 0,
        [now for kind, *_, now in rows if kind == "emerging"],
        pushes,
        len(stories),
        [story for story in map(Story._make, stories) if story.topic not in told],
    )


def _lead(db: Database, topic: int, pushed: float, big: int) -> float | None:
    row = db.execute(
        """SELECT min(seen) FROM items WHERE topic = ? GROUP BY coalesce(publisher, id)
           ORDER BY 1 LIMIT 1 OFFSET ?""",
        [topic, big - 1],
    ).fetchone()
    return row and row[0] - pushed
