"""What a rebuild reads, and the one transaction in which it writes its snapshot."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from sqlite_utils import Database

from monitor.store.database import writing
from monitor.store.overview import kept_from
from monitor.store.snapshots import members_by
from monitor.themes.findings import Findings, Group, WindowItem
from monitor.themes.lineage import growth, inherited_ids, surplus_snapshots

NAMED_ABSORBED = 50
PARTS = ("snapshot_scores", "snapshot_themes", "snapshot_nodes", "snapshot_absorbed")


def recent_items(db: Database, seconds: float, most: int) -> Iterator[WindowItem]:
    """Up to `most` items, first seen within `seconds` of the newest, in arrival order."""
    rows = db.execute(
        """SELECT arrival, title, summary, publisher, topic FROM items
           WHERE arrival IN (SELECT arrival FROM items WHERE seen >= (SELECT max(seen) FROM items) - ?
                             ORDER BY seen DESC, arrival DESC LIMIT ?)
           ORDER BY arrival""",
        [seconds, most],
    )
    return map(WindowItem._make, rows)


def save_snapshot(db: Database, found: Findings, at: float, last_arrival: int) -> int:
    """Store a snapshot, whole or not at all, and thin the old ones. Returns its id."""
    discounted = {each.topic for each in found.absorbed if kept_from(db, each.topic)}
    named = sorted(found.absorbed, key=lambda each: (each.topic in discounted, each.size, each.topic))
    with writing(db):
        earlier = members_by(db, "theme")
        themes = [theme.arrivals for theme in found.themes]
        inherited = inherited_ids(earlier, themes)
        ids = [inherited.get(place) or _insert(db, "themes", born=at) for place in range(len(themes))]
        grown = growth(earlier, dict(zip(ids, themes, strict=True)))
        _forget_members(db)
        snapshot = _insert(
            db,
            "snapshots",
            at=at,
            last_arrival=last_arrival,
            method=found.method,
            grid=found.grid,
            items=found.items,
            topics=found.topics,
            imbalance=found.imbalance,
            minority=found.minority,
            absorbed=len(found.absorbed),
        )
        for scores in found.scores:
            _insert(db, "snapshot_scores", snapshot=snapshot, **asdict(scores))
        for theme, group in zip(ids, found.themes, strict=True):
            _insert(
                db, "snapshot_themes", snapshot=snapshot, theme=theme, growth=grown.get(theme), **_row(group)
            )
        for node, (place, group) in enumerate(found.nodes):
            fields = place._replace(theme=ids[place.theme])._asdict()
            _insert(db, "snapshot_nodes", snapshot=snapshot, node=node, **fields, **_row(group))
        for each in named[-max(NAMED_ABSORBED, len(discounted)) :]:
            fields = each._replace(theme=ids[each.theme])._asdict()
            _insert(db, "snapshot_absorbed", snapshot=snapshot, discounted=each.topic in discounted, **fields)
        _thin(db, at)
    return snapshot


def _insert(db: Database, table: str, **row: object) -> int:
    marks = ", ".join("?" * len(row))
    return (
        db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values())).lastrowid
        or 0
    )


def _row(group: Group) -> dict[str, object]:
    return {"label": group.label, "size": len(group.arrivals), "members": json.dumps(group.arrivals)}


def _forget_members(db: Database) -> None:
    for table in ("snapshot_themes", "snapshot_nodes"):
        db.execute(f"UPDATE {table} SET members = '[]' WHERE snapshot = (SELECT max(id) FROM snapshots)")


def _thin(db: Database, now: float) -> None:
    for snapshot in surplus_snapshots(dict(db.execute("SELECT id, at FROM snapshots")), now):
        db.execute("DELETE FROM snapshots WHERE id = ?", [snapshot])
        for table in PARTS:
            db.execute(f"DELETE FROM {table} WHERE snapshot = ?", [snapshot])
