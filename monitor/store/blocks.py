"""Who reported each item, when and in what language, packed so that a million can be counted at once.

A block is a copy of some columns of `items`. Triggers delete it when they change, the next write packs it
again, and meanwhile readers pack it for themselves. So a missing block costs time, and never an answer.
"""

import json
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlite_utils import Database

SIZE = 4096  # arrivals; the triggers know it too


@dataclass
class Block:
    """An item's place is its arrival less `first`."""

    first: int
    bylines_json: str
    byline_at: Sequence[int]  # by place
    places: Sequence[int]  # in the order of their times
    times: Sequence[float]  # in that order

    @cached_property
    def bylines(self) -> list[list[str | None]]:
        """Each a publisher and a language; the first stands for no item. Most queries need few blocks'."""
        return json.loads(self.bylines_json)

    def between(self, start: float, end: float) -> Sequence[int]:
        """The places of the items reported from `start` and before `end`."""
        return self.places[bisect_left(self.times, start) : bisect_left(self.times, end)]


def read_blocks(db: Database) -> list[Block]:
    """From arrival 0 on, without gaps."""
    stored = {
        number: Block(number * SIZE, bylines, array("H", at), array("H", places), array("d", times))
        for number, bylines, at, places, times in db.execute("SELECT * FROM item_blocks")
    }
    return [stored.get(number) or _packed(db, number) for number in range(count_blocks(db))]


def count_blocks(db: Database) -> int:
    return _full_blocks(db) + 1


def pack_blocks(db: Database) -> None:
    """Store each block that no more items can join."""
    stored = {number for (number,) in db.execute("SELECT number FROM item_blocks")}
    for number in sorted(set(range(_full_blocks(db))) - stored):
        block = _packed(db, number)
        row = number, block.bylines_json, block.byline_at, block.places, block.times
        db.execute("INSERT INTO item_blocks VALUES (?, ?, ?, ?, ?)", row)


def _full_blocks(db: Database) -> int:
    return db.execute("SELECT coalesce(max(arrival), 0) FROM items").fetchone()[0] // SIZE


def _packed(db: Database, number: int) -> Block:
    first = number * SIZE
    rows = db.execute(
        "SELECT time, arrival - ?1, publisher, language FROM items WHERE arrival >= ?1 AND arrival < ?2",
        [first, first + SIZE],
    ).fetchall()
    rows.sort()
    codes: dict[tuple[str | None, str | None], int] = {(None, None): 0}
    byline_at = array("H", [0]) * SIZE
    for _, place, publisher, language in rows:
        byline_at[place] = codes.setdefault((publisher, language), len(codes))
    places, times = array("H", [row[1] for row in rows]), array("d", [row[0] for row in rows])
    return Block(first, json.dumps(list(codes)), byline_at, places, times)
