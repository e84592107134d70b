"""Alerts, and the state of the rules that fire them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.health import Troubles

ALERT_COLUMNS = "kind, at, title, evidence, push, topic, items"


def read_alert(row: Sequence[Any]) -> Alert:
    kind, at, title, evidence, push, topic, items = row
    return Alert(kind, at, title, json.loads(evidence), bool(push), topic, json.loads(items))


def insert_alert(db: Database, alert: Alert) -> int:
    items, evidence = (json.dumps(value, ensure_ascii=False) for value in (alert.items, alert.evidence))
    return db.execute(
        "INSERT INTO alerts (kind, topic, at, title, items, evidence, push) VALUES (?, ?, ?, ?, ?, ?, ?)"
        " RETURNING id",
        (alert.kind, alert.topic, alert.at, alert.title, items, evidence, alert.push),
    ).fetchone()[0]


def load_marks(db: Database) -> Iterable[tuple[int, str]]:
    return db.execute("SELECT arrival, mark FROM marks")


def save_marks(db: Database, marks: list[tuple[int, str]], oldest_arrival: int) -> None:
    db.conn.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", marks)
    db.execute("DELETE FROM marks WHERE arrival < ?", (oldest_arrival,))


def load_troubles(db: Database) -> Troubles:
    return dict(db.execute("SELECT feed, ended FROM troubles"))


def save_troubles(db: Database, troubles: Troubles) -> None:
    db.execute("DELETE FROM troubles")
    db.conn.executemany("INSERT INTO troubles VALUES (?, ?)", troubles.items())
