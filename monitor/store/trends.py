"""The stories that some items belong to."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from monitor.store.selection import Selection


class StoryKey(NamedTuple):
    """A story, or a topic that has none."""

    story: int | None
    topic: int | None


class Matches(NamedTuple):
    """Some items, in columns."""

    topics: list[int]
    arrivals: list[int]
    publishers: list[str | None]


def commonest_stories(db: Database, arrivals: Sequence[int], limit: int) -> list[StoryKey]:
    """Those with the most of these items, and of equals the latest."""
    rows = db.execute(
        """SELECT story, iif(story IS NULL, topic, NULL)
           FROM json_each(?) CROSS JOIN items ON arrival = value CROSS JOIN topics ON topics.id = topic
           GROUP BY 1, 2 ORDER BY count(*) DESC, max(arrival) DESC LIMIT ?""",
        [json.dumps(arrivals), limit],
    )
    return list(map(StoryKey._make, rows))


def matches_in(db: Database, key: StoryKey, found: Selection, since: float) -> Matches:
    """The story's items among those `found`, none of which was reported before `since`."""
    row = db.execute(
        """SELECT json_group_array(topic), json_group_array(arrival), json_group_array(publisher)
           FROM (SELECT id AS its FROM topics WHERE story = :story AND updated >= :since
                 UNION ALL SELECT :topic)
           CROSS JOIN items ON topic = its WHERE substr(:mask, arrival + 1, 1) = x'01'""",
        {**key._asdict(), "since": since, "mask": found.mask},
    ).fetchone()
    return Matches(*map(json.loads, row))
