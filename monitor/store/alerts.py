"""Alerts, and the state of the rules that fire them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.backlog import Backlog
from monitor.alerts.health import Troubles
from monitor.alerts.likeness import Candidate

ALERT_COLUMNS = "kind, at, title, evidence, push, topic, items"
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def read_alert(row: Sequence[Any]) -> Alert:
    kind, at, title, evidence, push, topic, items = row
    return Alert(kind, at, title, json.loads(evidence), bool(push), topic, json.loads(items))


def insert_alert(db: Database, alert: Alert) -> int:
    return db.execute(
        "INSERT INTO alerts (kind, topic, at, title, items, evidence, push) VALUES (?, ?, ?, ?, ?, ?, ?)"
        " RETURNING id",
        (
            alert.kind,
            alert.topic,
            alert.at,
            alert.title,
            _json(alert.items),
            _json(alert.evidence),
            alert.push,
        ),
    ).fetchone()[0]


def load_marks(db: Database) -> Iterable[tuple[int, str]]:
    return db.execute("SELECT arrival, mark FROM marks")


def save_marks(db: Database, marks: list[tuple[int, str]], oldest_arrival: int) -> None:
    db.conn.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", marks)
    db.execute("DELETE FROM marks WHERE arrival < ?", (oldest_arrival,))


def load_candidates(db: Database, seconds: float) -> list[Candidate]:
    """Those that emerged within some time of the latest, in the order they did."""
    rows = db.execute(
        """SELECT topic, at, reported, profile, score, pushed FROM candidates
           WHERE at >= (SELECT at FROM candidates ORDER BY id DESC LIMIT 1) - ? ORDER BY id""",
        [seconds],
    )
    return [
        Candidate(topic, at, reported, json.loads(profile), *rest)
        for topic, at, reported, profile, *rest in rows
    ]


def save_candidates(db: Database, candidates: Iterable[Candidate]) -> None:
    db.conn.executemany(
        """INSERT INTO candidates (topic, at, reported, profile, score, pushed, verdict)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (topic, at) DO UPDATE
           SET score = excluded.score, pushed = excluded.pushed, verdict = excluded.verdict""",
        (
            (c.topic, c.at, c.reported, _json(c.profile), c.score, c.pushed, _json(c.verdict))
            for c in candidates
        ),
    )


def load_backlog(db: Database) -> Backlog:
    held = db.execute(
        f"""SELECT {ALERT_COLUMNS} FROM alerts WHERE json_extract(evidence, '$.backlog')
            AND id > (SELECT coalesce(max(id), 0) FROM alerts WHERE kind = 'backlog') ORDER BY id"""
    )
    (last_pushed,) = db.execute("SELECT max(at) FROM alerts WHERE kind = 'backlog' AND push").fetchone()
    return Backlog(list(map(read_alert, held)), last_pushed)


def load_escalations(db: Database) -> list[float]:
    return [
        at for (at,) in db.execute("SELECT at FROM alerts WHERE kind = 'escalation' AND push ORDER BY id")
    ]


def load_troubles(db: Database) -> Troubles:
    return dict(db.execute("SELECT feed, ended FROM troubles"))


def save_troubles(db: Database, troubles: Troubles) -> None:
    db.execute("DELETE FROM troubles")
    db.conn.executemany("INSERT INTO troubles VALUES (?, ?)", troubles.items())
