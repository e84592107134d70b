"""Pushes on their way, a row for each alert and channel, and how each channel is doing."""

from collections.abc import Collection, Iterable
from dataclasses import astuple, fields, replace
from typing import NamedTuple

from sqlite_utils import Database

from monitor.alerts.channel_health import ChannelHealth
from monitor.records.news import DeliveryState
from monitor.store.alerts import read_title
from monitor.store.database import compact_json
from monitor.text.sentences import to_column, with_error_read

_CHANNEL_COLUMNS = [field.name for field in fields(ChannelHealth)]
_NOT_AMONG = "NOT IN (SELECT value FROM json_each(?))"


class PendingPush(NamedTuple):
    alert: int
    state: DeliveryState
    attempts: int


def enqueue(db: Database, alert_id: int, channels: Iterable[str]) -> None:
    """Call it in the alert's own transaction."""
    db.conn.executemany(
        "INSERT INTO outbox (alert, channel) VALUES (?, ?)", [(alert_id, c) for c in channels]
    )


def pending_pushes(db: Database, channel: str) -> list[PendingPush]:
    """Oldest first."""
    query = "SELECT alert, state, attempts FROM outbox WHERE pending AND channel = ? ORDER BY alert"
    return [PendingPush(*row) for row in db.execute(query, [channel])]


def count_pending(db: Database) -> dict[str, int]:
    return dict(db.execute("SELECT channel, count(*) FROM outbox WHERE pending GROUP BY channel"))


def record_sent(db: Database, channel: str, alerts: Iterable[int], now: float) -> None:
    db.conn.executemany(
        """UPDATE outbox SET state = 'sent', attempts = attempts + 1, sent = ?, error = NULL
           WHERE alert = ? AND channel = ?""",
        [(now, alert, channel) for alert in alerts],
    )


def record_unsent(db: Database, channel: str, pushes: Iterable[PendingPush], error: str) -> None:
    """`pushes` are as they stand after the attempt."""
    db.conn.executemany(
        "UPDATE outbox SET state = ?, attempts = ?, error = ? WHERE alert = ? AND channel = ? AND pending",
        [(push.state, push.attempts, to_column(error), push.alert, channel) for push in pushes],
    )


def remove_other_channels(db: Database, kept: Collection[str]) -> dict[str, list[str]]:
    """Close their pending pushes, and give those alerts' titles by channel."""
    names, closed = [compact_json(list(kept))], dict[str, list[str]]()
    orphans = f"pending AND channel {_NOT_AMONG}"
    query = f"SELECT channel, title, evidence FROM outbox CROSS JOIN alerts ON id = alert WHERE {orphans}"
    for channel, title, evidence in db.execute(f"{query} ORDER BY channel, alert", names):
        closed.setdefault(channel, []).append(read_title(title, evidence))
    db.execute(f"UPDATE outbox SET state = 'closed' WHERE {orphans}", names)
    db.execute(f"DELETE FROM channels WHERE name {_NOT_AMONG}", names)
    return closed


def channel_health(db: Database) -> dict[str, ChannelHealth]:
    rows = db.query(f"SELECT {', '.join(_CHANNEL_COLUMNS)} FROM channels ORDER BY name")
    return {row["name"]: ChannelHealth(**with_error_read(row)) for row in rows}


def save_channel(db: Database, health: ChannelHealth) -> None:
    columns, places = ", ".join(_CHANNEL_COLUMNS), ", ".join("?" * len(_CHANNEL_COLUMNS))
    row = astuple(replace(health, error=to_column(health.error)))
    db.execute(f"REPLACE INTO channels ({columns}) VALUES ({places})", row)
