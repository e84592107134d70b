"""Writing which story each topic belongs to, and the linker's memory."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from monitor.item import Item
from monitor.stories.linker import Relinks
from monitor.stories.memory import Remembered
from monitor.stories.routines import Stretch


class GroupedItem(NamedTuple):
    arrival: int
    topic: int
    topic_size: int
    item: Item


def load_links(db: Database, first_live: int) -> dict[int, int]:
    """The story of each live topic."""
    query = """SELECT id, story FROM topics
               WHERE id IN (SELECT topic FROM items WHERE arrival >= ?) AND story IS NOT NULL"""
    return dict(db.execute(query, [first_live]))


def load_memory(db: Database) -> Iterator[Remembered]:
    return map(Remembered._make, db.execute(f"SELECT {', '.join(Remembered._fields)} FROM story_memory"))


def load_next_story(db: Database) -> int:
    return db.execute("SELECT next_story FROM linker").fetchone()[0]


def grouped_items(db: Database, after: int, limit: int) -> list[GroupedItem]:
    """In arrival order, with the text that was grouped."""
    rows = db.execute(
        """SELECT arrival, topic, size, items.id, coalesce(first_title, items.title),
                  coalesce(first_summary, summary), seen, published, url, publisher
           FROM items CROSS JOIN topics ON topics.id = topic WHERE arrival > ? ORDER BY arrival LIMIT ?""",
        [after, limit],
    )
    return [GroupedItem(arrival, topic, size, Item(*fields)) for arrival, topic, size, *fields in rows]


def save_relinks(db: Database, relinks: Relinks) -> None:
    """After the topics themselves are saved."""
    many = db.conn.executemany
    many("UPDATE topics SET story = ?2 WHERE id = ?1", relinks.links.items())
    many("UPDATE topics SET story = ?2 WHERE story = ?1", relinks.merges.items())
    many("INSERT OR REPLACE INTO story_exits VALUES (?, ?)", (relinks.exits | relinks.merges).items())
    many("DELETE FROM story_memory WHERE story = ?", ([story] for story in relinks.forgotten))
    many("INSERT OR REPLACE INTO story_memory VALUES (?, ?, ?, ?, ?, ?)", relinks.remembered)
    db.execute("UPDATE linker SET next_story = ?, behind = 0", [relinks.next_story])


def last_stretch(db: Database, story: int, seconds: float) -> tuple[list[int], Stretch]:
    """A story's arrivals in so many seconds up to its last item, and the stream of that time."""
    (end,) = db.execute("SELECT coalesce(max(updated), 0) FROM topics WHERE story = ?", [story]).fetchone()
    query = "SELECT arrival, seen FROM items WHERE seen >= ? ORDER BY seen, arrival LIMIT 1"
    first, start = db.execute(query, [end - seconds]).fetchone()
    (listed,) = db.execute(
        """SELECT json_group_array(arrival) FROM topics CROSS JOIN items ON topic = topics.id
           WHERE story = :story AND updated >= :start AND seen >= :start AND arrival >= :first""",
        {"story": story, "start": start, "first": first},
    ).fetchone()
    arrivals = json.loads(listed)
    return arrivals, Stretch(range(first, max(arrivals, default=0) + 1), end - start)


def save_routines(db: Database, verdicts: Mapping[int, bool]) -> None:
    many = db.conn.executemany
    many("INSERT OR IGNORE INTO routines SELECT ?1 WHERE ?2", verdicts.items())
    many("DELETE FROM routines WHERE story = ?1 AND NOT ?2", verdicts.items())
