"""The stories that some items belong to."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from monitor.store.selection import Selection


class StoryKey(NamedTuple):
    """A story, or a topic that has none or is of a routine."""

    story: int | None
    topic: int | None


class Matches(NamedTuple):
    """The items of one story that a query found."""

    topics: list[int]  # of each item
    publishers: int


def commonest_stories(db: Database, arrivals: Sequence[int], limit: int) -> list[StoryKey]:
    """Those with the most of these items, and of equals the latest."""
    rows = db.execute(
        """SELECT story, iif(story IS NULL, topic, NULL)
           FROM json_each(?) CROSS JOIN items ON arrival = value
           LEFT JOIN topics ON topics.id = topic AND story NOT IN routines
           GROUP BY 1, 2 ORDER BY count(*) DESC, max(arrival) DESC LIMIT ?""",
        [json.dumps(arrivals), limit],
    )
    return list(map(StoryKey._make, rows))


def matches_in(db: Database, key: StoryKey, found: Selection, since: float) -> Matches:
    """The story's items among those `found`, none of which was reported before `since`."""
    topics, publishers = db.execute(
        """SELECT json_group_array(topic), count(DISTINCT publisher) + count(*) - count(publisher)
           FROM items WHERE substr(:mask, arrival + 1, 1) = x'01' AND topic IN (
               SELECT id FROM topics WHERE story = :story AND updated >= :since UNION ALL SELECT :topic)""",
        {**key._asdict(), "since": since, "mask": found.mask},
    ).fetchone()
    return Matches(json.loads(topics), publishers)


def reports_in(db: Database, topic: int, found: Selection) -> dict[int, str | None]:
    """The publisher of each of the topic's items that was found, by arrival."""
    rows = db.execute("SELECT arrival, publisher FROM items WHERE topic = ?", [topic])
    return {arrival: publisher for arrival, publisher in rows if found.mask[arrival]}
