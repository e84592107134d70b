"""What a correction changes in the stored items, topics and pushes."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from monitor.alerts.marks import MarkKind
from monitor.records.corrections import Scope
from monitor.store.database import compact_json

PACKED_TERMS = "CAST(title_terms AS BLOB), CAST(summary_terms AS BLOB), CAST(shown AS BLOB), roles"
_LISTED = "(SELECT value FROM json_each(?))"


class Whereabouts(NamedTuple):
    item: str
    topic: int
    part: int  # the sampler's own topic for it, which differs in a topic that the user merged


def _select(db: Database, condition: str, value: object) -> list[Whereabouts]:
    query = f"SELECT id, topic, coalesce(part, topic) FROM items WHERE {condition} ORDER BY arrival"
    return list(map(Whereabouts._make, db.execute(query, [value])))


def of_items(db: Database, items: Collection[str]) -> list[Whereabouts]:
    return _select(db, f"id IN {_LISTED}", compact_json(list(items)))


def of_topics(db: Database, topics: Collection[int]) -> list[Whereabouts]:
    return _select(db, f"topic IN {_LISTED}", compact_json(list(topics)))


def former_parts(db: Database, correction: int) -> dict[str, int]:
    return dict(db.execute("SELECT item, old_part FROM corrected_items WHERE correction = ?", [correction]))


def merged_parts(db: Database) -> set[int]:
    """The sampler's topics that are shown together with others."""
    rows = db.execute("SELECT DISTINCT part, topic FROM items WHERE part IS NOT NULL")
    return {each for row in rows for each in row}


def new_topic(db: Database) -> int:
    db.execute("UPDATE sampler SET next_topic = max(next_topic, (SELECT max(id) + 1 FROM topics)) + 1")
    return db.execute("SELECT next_topic - 1 FROM sampler").fetchone()[0]


def move(db: Database, moves: Iterable[Whereabouts]) -> None:
    db.conn.executemany("UPDATE items SET topic = ?2, part = nullif(?3, ?2), stray = 0 WHERE id = ?1", moves)


def part_copies(db: Database, topics: Collection[int]) -> None:
    """A wire copy that is no longer with its original stands on its own."""
    db.execute(
        f"""UPDATE items SET copy_of = NULL WHERE topic IN {_LISTED}
            AND topic != (SELECT topic FROM items AS original WHERE original.arrival = items.copy_of)""",
        [compact_json(list(topics))],
    )


def restore_copies(db: Database, correction: int) -> None:
    db.execute(
        """UPDATE items SET copy_of = old_copy FROM corrected_items
           WHERE correction = ? AND item = id AND old_copy IS NOT NULL""",
        [correction],
    )


def redirect(db: Database, topic: int, survivor: int | None) -> None:
    """Lead a topic's ids to another, or with None let it stand for itself again."""
    db.execute(
        "UPDATE topics SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1 AND ?2", [topic, survivor]
    )


def share_old_ids(db: Database, topic: int, parted: int) -> None:
    """Each id that led to `topic` leads to `parted` instead, if most of the items that it had are there."""
    db.execute(
        """UPDATE topics SET merged_into = ?2 WHERE merged_into = ?1 AND ?2 = coalesce(
               (SELECT topic FROM items WHERE part = topics.id),
               (SELECT items.topic FROM seatings JOIN items USING (arrival) WHERE origin = topics.id
                GROUP BY 1 ORDER BY count(*) DESC LIMIT 1))""",
        [topic, parted],
    )


def mark_items(db: Database, topic: int, mark: MarkKind) -> None:
    """Those of a topic that are in the live window."""
    query = """INSERT OR IGNORE INTO marks (arrival, kind, size, watchlist)
               SELECT arrival, ?, 0, '' FROM items WHERE topic = ?
               AND arrival >= (SELECT live FROM sampler)"""
    db.execute(query, [mark, topic])


def unmark_items(db: Database, topic: int, mark: MarkKind) -> None:
    query = "DELETE FROM marks WHERE kind = ? AND arrival IN (SELECT arrival FROM items WHERE topic = ?)"
    db.execute(query, [mark, topic])


def withdraw_pushes(db: Database, scope: Scope, subject: int) -> None:
    """Those on a topic or story that are still waiting, as they do in quiet hours."""
    waiting = """(SELECT alert FROM outbox CROSS JOIN alerts ON alerts.id = alert
                  CROSS JOIN topics ON topics.id = topic
                  CROSS JOIN topics AS today ON today.id = topics.survivor
                  WHERE pending AND iif(?1 = 'story', today.story, today.id) = ?2)"""
    noted = "json_set(evidence, '$.dismissed', json('true'))"
    db.execute(f"UPDATE alerts SET evidence = {noted} WHERE id IN {waiting}", [scope, subject])
    db.execute(f"DELETE FROM outbox WHERE pending AND alert IN {waiting}", [scope, subject])


def has_own_headline(db: Database, topic: int) -> bool:
    query = "SELECT 1 FROM topics JOIN items ON arrival = headline WHERE topics.id = ?1 AND topic = ?1"
    return bool(db.execute(query, [topic]).fetchone())


def copy_headline(db: Database, source: int, target: int) -> None:
    db.execute(
        """UPDATE topics SET (headline, title, keywords) =
           (SELECT headline, title, keywords FROM topics WHERE id = ?) WHERE id = ?""",
        [source, target],
    )


def remembered_terms(db: Database, arrivals: Collection[int]) -> dict[int, tuple[bytes, bytes, bytes, bytes]]:
    """As `Terms.packed` gave them, for the items that the sampler remembers."""
    query = f"SELECT arrival, {PACKED_TERMS} FROM window WHERE arrival IN {_LISTED}"
    return {row[0]: row[1:] for row in db.execute(query, [compact_json(list(arrivals))])}


def named_topics(db: Database) -> set[int]:
    return {topic for (topic,) in db.execute("SELECT id FROM topics WHERE given_name IS NOT NULL")}


def save_names(db: Database, names: Mapping[int, str]) -> None:
    db.conn.executemany("UPDATE topics SET given_name = ?2, title = ?2 WHERE id = ?1", names.items())


def remove_name(db: Database, topic: int, title: str) -> None:
    db.execute("UPDATE topics SET given_name = NULL, title = ? WHERE id = ?", [title, topic])


def story_size(db: Database, topic: int) -> int:
    query = "SELECT total(size) FROM topics WHERE story = (SELECT story FROM topics WHERE id = ?)"
    return int(db.execute(query, [topic]).fetchone()[0])


def join_story(db: Database, topic: int, story: int | None) -> None:
    db.execute("UPDATE topics SET story = ? WHERE id = ?", [story, topic])


def end_story_if_empty(db: Database, story: int | None, successor: int | None) -> None:
    """Or the linker would give it new topics."""
    if not db.execute("SELECT 1 FROM topics WHERE story = ? AND size > 0", [story]).fetchone():
        db.execute("DELETE FROM story_memory WHERE story IN (?1, -?1)", [story])
        db.execute("REPLACE INTO story_exits VALUES (?, ?)", [story, successor])


def restore_story(db: Database, correction: int, topic: int) -> None:
    """Put a merge's survivor back into the story that it had, or the one that this has merged into."""
    db.execute(
        """UPDATE topics SET story = coalesce(nullif(successor, topics.story), old_story)
           FROM corrections LEFT JOIN story_exits ON story_exits.story = old_story
                AND NOT EXISTS (SELECT 1 FROM topics AS its WHERE its.story = old_story AND size > 0)
           WHERE corrections.id = ? AND topics.id = ? AND subject = topics.id AND old_story IS NOT NULL""",
        [correction, topic],
    )


def ensure_story(db: Database, topic: int) -> None:
    """Give a topic that has none a story of its own, unless no topic has one yet."""
    query = """UPDATE topics SET story = (SELECT next_story FROM linker)
               WHERE id = ? AND story IS NULL AND NOT (SELECT behind FROM linker)"""
    if db.execute(query, [topic]).rowcount:
        db.execute("UPDATE linker SET next_story = next_story + 1")


def leading_items(db: Database, story: int, topics: int) -> tuple[str, ...]:
    """The headline item of each of a story's biggest topics."""
    query = """SELECT items.id FROM topics CROSS JOIN items ON arrival = headline
               WHERE story = ? AND size > 0 ORDER BY size DESC, topics.id LIMIT ?"""
    return tuple(item for (item,) in db.execute(query, [story, topics]))
