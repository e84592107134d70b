"""Reading stories. A story is the topics that name it."""

import json
from typing import NamedTuple

from sqlite_utils import Database

from monitor.records.news import StoryLabel
from monitor.store.items import PUBLISHER_KEY
from monitor.store.periods import Period
from monitor.store.summaries import LARGEST_ID
from monitor.stories.outline import NAMING_TOPICS, Chapter, Keyworded, name

_ITS_TOPICS = "topics INDEXED BY topics_by_story WHERE story = :story AND size > 0"


class Totals(NamedTuple):
    topics: int
    items: int
    born: float
    updated: float

    @property
    def life(self) -> Period:
        return Period(self.born, self.updated)


def unlinked_items(db: Database) -> int:
    """How many items an earlier release stored, while their topics have no stories yet."""
    return db.execute("SELECT iif(behind, (SELECT count(*) FROM items), 0) FROM linker").fetchone()[0]


def successor(db: Database, story: int) -> int | None:
    """The id that a story goes by today. None if it never existed or was pruned."""
    tried: set[int] = set()
    while abs(story) <= LARGEST_ID and story not in tried:
        tried.add(story)
        # Its own topics, else where it went, else where the items of its emptied topics went.
        (story,) = db.execute(
            f"""SELECT coalesce(
                    (SELECT story FROM {_ITS_TOPICS}),
                    (SELECT successor FROM story_exits WHERE story = :story),
                    (SELECT today.story FROM topics AS emptied JOIN topics AS today
                     ON today.id = emptied.merged_into WHERE emptied.story = :story), 0)""",
            {"story": story},
        ).fetchone()
    return story if abs(story) <= LARGEST_ID and count_topics(db, story, 1) else None


def count_topics(db: Database, story: int, most: int) -> int:
    query = f"SELECT count(*) FROM (SELECT 1 FROM {_ITS_TOPICS} LIMIT :most)"
    return db.execute(query, {"story": story, "most": most}).fetchone()[0]


def label(db: Database, story: int) -> StoryLabel:
    rows = db.execute(
        f"SELECT keywords, size, title FROM {_ITS_TOPICS} ORDER BY size DESC LIMIT {NAMING_TOPICS}",
        {"story": story},
    )
    return StoryLabel(story, name([Keyworded(json.loads(words), *rest) for words, *rest in rows]))


def shared_label(db: Database, story: int | None) -> StoryLabel | None:
    """None for a story of one topic, which is only that topic, and for a routine."""
    is_shared = story and count_topics(db, story, 2) == 2 and not is_routine(db, story)
    return label(db, story) if story and is_shared else None


def is_routine(db: Database, story: int | None) -> bool:
    return bool(db.execute("SELECT ? IN routines", [story]).fetchone()[0])


def story_of(db: Database, topic: int | None) -> int | None:
    row = db.execute("SELECT story FROM topics WHERE id = ?", [topic]).fetchone()
    return row and row[0]


def totals(db: Database, story: int) -> Totals:
    query = f"SELECT count(*), sum(size), min(born), max(updated) FROM {_ITS_TOPICS}"
    return Totals(*db.execute(query, {"story": story}).fetchone())


def most_reported(db: Database, story: int, limit: int) -> list[Chapter]:
    query = f"""SELECT id, born, publishers, size FROM {_ITS_TOPICS}
                ORDER BY publishers * size DESC LIMIT :limit"""
    return list(map(Chapter._make, db.execute(query, {"story": story, "limit": limit})))


def chapters(db: Database, story: int, life: Period, steps: int, size: float) -> list[Chapter]:
    """The most reported topic of at least this size that was born in each equal step of its life."""
    rows = db.execute(
        f"""SELECT id, born, publishers, size, max(publishers * size) FROM {_ITS_TOPICS} AND size >= :size
            GROUP BY CAST((born - :start) / :step AS INTEGER)""",
        {"story": story, "size": size, "start": life.start, "step": (life.end - life.start) / steps or 1},
    )
    return [Chapter(*row[:4]) for row in rows]


def topic_ids(db: Database, story: int, limit: int | None) -> list[int]:
    """The newest first."""
    query = f"SELECT id FROM {_ITS_TOPICS} ORDER BY born DESC, id DESC LIMIT :limit"
    return [row[0] for row in db.execute(query, {"story": story, "limit": -1 if limit is None else limit})]


def growth(db: Database, story: int, life: Period, steps: int) -> list[int]:
    """Its items in each equal step of its life. A topic shorter than a step counts where it was born."""
    query = f"""SELECT born AS at, size AS items FROM {_ITS_TOPICS} AND updated - born < :step
                UNION ALL SELECT seen, 1 FROM items INDEXED BY items_by_topic WHERE seen >= :start
                AND topic IN (SELECT id FROM {_ITS_TOPICS} AND updated - born >= :step)"""
    return _in_steps(db, query, life, steps, story=story)


def arrivals(db: Database, topics: list[int], period: Period, steps: int) -> list[int]:
    """The items of these topics in each equal step of a period."""
    query = """SELECT seen AS at, 1 AS items FROM items INDEXED BY items_by_topic
               WHERE topic IN (SELECT value FROM json_each(:topics)) AND seen BETWEEN :start AND :end"""
    return _in_steps(db, query, period, steps, topics=json.dumps(topics))


def _in_steps(db: Database, query: str, period: Period, steps: int, **values: object) -> list[int]:
    rows = db.execute(
        f"""SELECT min(CAST((at - :start) / :step AS INTEGER), {steps - 1}), sum(items)
            FROM ({query}) GROUP BY 1""",
        {"step": (period.end - period.start) / steps or 1, **period._asdict(), **values},
    )
    counts = dict(rows)
    return [counts.get(at, 0) for at in range(steps)]


def count_publishers(db: Database, topics: list[int], period: Period) -> int:
    """Those that reported any of these topics in a period."""
    query = f"""SELECT count(DISTINCT {PUBLISHER_KEY}) FROM items INDEXED BY items_by_topic
                WHERE topic IN (SELECT value FROM json_each(?)) AND seen BETWEEN ? AND ?"""
    return db.execute(query, [json.dumps(topics), *period]).fetchone()[0]


def named_publishers(db: Database, topic: int) -> list[str]:
    """In the order in which they reported a topic."""
    query = """SELECT publisher FROM items WHERE topic = ? AND publisher IS NOT NULL
               GROUP BY publisher ORDER BY min(time), min(arrival)"""
    return [row[0] for row in db.execute(query, [topic])]
