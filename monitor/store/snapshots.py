"""Reading snapshots. Light to import: the dashboard and the report start from here."""

import json
from dataclasses import dataclass

from sqlite_utils import Database

from monitor.evaluation.scores import MethodScores
from monitor.item import Item

HISTORY = 24  # snapshots behind a theme's sparkline


@dataclass(frozen=True)
class Snapshot:
    id: int
    at: float
    last_arrival: int
    method: str  # the one whose themes and map are kept
    grid: str | None
    items: int
    topics: int
    imbalance: float
    minority: int
    absorbed: int
    discounted: int  # absorbed topics that the adaptive discount kept from a bigger one
    scores: list[MethodScores]


@dataclass(frozen=True)
class Theme:
    id: int
    label: str
    size: int
    growth: int | None  # arrivals less departures since the rebuild before; None when it is new
    born: float
    history: list[int]  # its sizes in recent snapshots, oldest first


@dataclass(frozen=True)
class Node:
    id: int
    row: int
    col: int
    x: float
    y: float
    theme: int
    label: str  # empty when it holds no items
    size: int


@dataclass(frozen=True)
class TopicShare:
    """An online topic, and how many of its items lie on a node or in a theme."""

    id: int
    title: str
    size: int
    publishers: int
    here: int


@dataclass(frozen=True)
class AbsorbedTopic:
    id: int
    title: str
    size: int
    theme: int
    theme_label: str
    theme_size: int
    discounted: bool


def recent_snapshots(db: Database, limit: int = 100) -> list[Snapshot]:
    """Newest first."""
    rows = db.query(
        """SELECT *, (SELECT count(*) FROM snapshot_absorbed WHERE snapshot = id AND discounted) AS discounted
           FROM snapshots ORDER BY id DESC LIMIT ?""",
        [limit],
    )
    return [Snapshot(**row, scores=_scores(db, row["id"])) for row in list(rows)]


def latest_snapshot(db: Database) -> Snapshot | None:
    return next(iter(recent_snapshots(db, 1)), None)


def themes_of(db: Database, snapshot: int) -> list[Theme]:
    """Largest first."""
    rows = db.query(
        """SELECT id, label, size, growth, born FROM snapshot_themes JOIN themes ON id = theme
           WHERE snapshot = ? ORDER BY size DESC, id""",
        [snapshot],
    )
    return [Theme(**row, history=_history(db, snapshot, row["id"])) for row in list(rows)]


def nodes_of(db: Database, snapshot: int) -> list[Node]:
    """The map, row by row; empty when the rebuild drew none."""
    rows = db.execute(
        """SELECT node, row, col, x, y, theme, label, size FROM snapshot_nodes
           WHERE snapshot = ? ORDER BY node""",
        [snapshot],
    )
    return [Node(*row) for row in rows]


def absorbed_topics(db: Database, snapshot: int) -> list[AbsorbedTopic]:
    """Those that the discount protected come first, then the newest."""
    rows = db.execute(
        """SELECT today.id, today.title, absorbed.size, theme, label, host.size, discounted
           FROM snapshot_absorbed AS absorbed
           JOIN snapshot_themes AS host USING (snapshot, theme)
           JOIN topics AS earlier ON earlier.id = absorbed.topic
           JOIN topics AS today ON today.id = coalesce(earlier.merged_into, earlier.id)
           WHERE snapshot = ? ORDER BY discounted DESC, today.id DESC""",
        [snapshot],
    )
    return [
        AbsorbedTopic(topic, title, size, theme, label, theme_size, bool(discounted))
        for topic, title, size, theme, label, theme_size, discounted in rows
    ]


# Only the newest snapshot keeps its members, so what follows needs no snapshot id.


def node_items(db: Database, node: int, limit: int = -1) -> list[tuple[Item, int]]:
    """The items on a node, each with its topic, the most typical first."""
    rows = db.execute(
        f"""SELECT items.id, title, summary, seen, published, url, publisher, feed, backlog, topic
            FROM ({_members("node")} LIMIT ?) JOIN items USING (arrival) ORDER BY rank""",
        [node, limit],
    )
    return [(Item(*row[:-1]), row[-1]) for row in rows]


def node_topics(db: Database, node: int, limit: int = -1) -> list[TopicShare]:
    """The topics with the most items on a node."""
    return _topics(db, "node", node, limit)


def theme_topics(db: Database, theme: int, limit: int = -1) -> list[TopicShare]:
    """The topics with the most items in a theme."""
    return _topics(db, "theme", theme, limit)


def members_by(db: Database, part: str) -> dict[int, list[int]]:
    """The arrivals of each 'node' or each 'theme', the most typical first."""
    rows = db.execute(f"SELECT {part}, members FROM snapshot_{part}s WHERE {_NEWEST}")
    return {key: json.loads(members) for key, members in rows}


_NEWEST = "snapshot = (SELECT max(id) FROM snapshots)"


def _members(part: str) -> str:
    return f"""SELECT key AS rank, value AS arrival FROM snapshot_{part}s, json_each(members)
               WHERE {_NEWEST} AND {part} = ?"""


def _topics(db: Database, part: str, key: int, limit: int) -> list[TopicShare]:
    rows = db.execute(
        f"""SELECT id, title, size, publishers, here
            FROM (SELECT topic, count(*) AS here, min(rank) AS best
                  FROM ({_members(part)}) JOIN items USING (arrival) GROUP BY topic)
            JOIN topics ON id = topic ORDER BY here DESC, best LIMIT ?""",
        [key, limit],
    )
    return [TopicShare(*row) for row in rows]


def _scores(db: Database, snapshot: int) -> list[MethodScores]:
    rows = db.execute("SELECT * FROM snapshot_scores WHERE snapshot = ? ORDER BY rowid", [snapshot])
    return [MethodScores(*row[1:]) for row in rows]


def _history(db: Database, snapshot: int, theme: int) -> list[int]:
    rows = db.execute(
        "SELECT size FROM snapshot_themes WHERE snapshot <= ? AND theme = ? ORDER BY snapshot DESC LIMIT ?",
        [snapshot, theme, HISTORY],
    )
    return [size for (size,) in rows][::-1]
