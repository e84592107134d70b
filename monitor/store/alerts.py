"""Writing and reading alerts."""

import json
from collections.abc import Collection, Iterator
from dataclasses import fields

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.records import moment
from monitor.records.news import Delivery, DigestLine, EarlierPush, Evidence, Hit, StoredAlert, WatchedWord
from monitor.store.database import compact_json, writing
from monitor.store.summaries import ITS_IDS
from monitor.text.sentences import Sentence, decoded, encoded, from_column

AFTER_LAST_DIGEST = """kind = 'watch'
    AND alerts.id > coalesce((SELECT id FROM alerts WHERE kind = 'digest' ORDER BY id DESC LIMIT 1), 0)"""
_EVIDENCE_FIELDS = {field.name for field in fields(Evidence)}


def insert_alert(db: Database, alert: Alert) -> int:
    items, evidence = compact_json(alert.items), _evidence_json(alert)
    title = "" if isinstance(alert.title, Sentence) else alert.title
    inserted = db.execute(
        "INSERT INTO alerts (kind, topic, at, title, items, evidence, push) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (alert.kind, alert.topic, alert.at, title, items, evidence, alert.push),
    )
    return inserted.lastrowid or 0


def _evidence_json(alert: Alert) -> str:
    """The `title` column is for headlines. A title of our own is kept here."""
    evidence = alert.evidence
    stored = vars(evidence) | {
        "summary": encoded(evidence.summary),
        "details": encoded(evidence.details),
        "lines": [vars(line) for line in evidence.lines],
    }
    if isinstance(alert.title, Sentence):
        stored["title"] = encoded(alert.title)
    return compact_json(stored)


def read_title(title: str, evidence: str) -> str:
    return title or decoded(json.loads(evidence).get("title", ""))


def read_evidence(text: str) -> Evidence:
    stored = {
        name: tuple(value) if type(value) is list else value
        for name, value in json.loads(text).items()
        if name in _EVIDENCE_FIELDS
    }
    stored["summary"] = decoded(stored["summary"])
    stored["details"] = tuple(map(decoded, stored.get("details", ())))
    if stored.get("earlier"):
        stored["earlier"] = tuple(map(EarlierPush._make, stored["earlier"]))
    if stored.get("hits"):
        stored["hits"] = tuple(map(Hit._make, stored["hits"]))
    if stored.get("words"):
        stored["words"] = tuple(map(WatchedWord._make, stored["words"]))
    if stored.get("lines"):
        stored["lines"] = tuple(DigestLine(**line) for line in stored["lines"])
    return Evidence(**stored)  # type: ignore[arg-type]


def _select(db: Database, clauses: str, **parameters: object) -> Iterator[StoredAlert]:
    rows = db.execute(
        f"""SELECT alerts.id, kind, coalesce(survivor, topic), at, alerts.title, items, push, read, evidence
            FROM alerts LEFT JOIN topics ON topics.id = topic {clauses}""",
        parameters,
    )
    for number, kind, topic, at, title, items, push, read, evidence in rows:
        cited, why = tuple(json.loads(items)), read_evidence(evidence)
        title, sent = read_title(title, evidence), _deliveries(db, number) if push else ()
        yield StoredAlert(number, kind, topic, moment(at), title, cited, bool(push), bool(read), why, sent)


def _deliveries(db: Database, alert_id: int) -> tuple[Delivery, ...]:
    query = "SELECT channel, state, attempts, sent, error FROM outbox WHERE alert = ? ORDER BY channel"
    return tuple(
        Delivery(channel, state, attempts, moment(sent), from_column(error))
        for channel, state, attempts, sent, error in db.execute(query, [alert_id])
    )


def all_alerts(db: Database, since: float | None = None, after: int = 0) -> Iterator[StoredAlert]:
    """Oldest first: all, or those since a time and after an id."""
    clauses = "WHERE (:since IS NULL OR at >= :since) AND alerts.id > :after ORDER BY alerts.id"
    return _select(db, clauses, since=since, after=after)


def pushed_alerts(db: Database, since: float) -> Iterator[StoredAlert]:
    return _select(db, "WHERE push AND at >= :since ORDER BY alerts.id", since=since)


def watch_alerts(db: Database, since: float) -> Iterator[StoredAlert]:
    return _select(db, "WHERE kind = 'watch' AND at >= :since ORDER BY alerts.id", since=since)


def hits_since_digest(db: Database) -> Iterator[StoredAlert]:
    return _select(db, f"WHERE {AFTER_LAST_DIGEST} ORDER BY alerts.id")


def latest_alerts(db: Database, limit: int) -> list[StoredAlert]:
    return _latest(db, "TRUE", limit)


def latest_pushes(db: Database, limit: int) -> list[StoredAlert]:
    return _latest(db, "push", limit)


def latest_emerging(db: Database, limit: int) -> list[StoredAlert]:
    return _latest(db, "kind = 'emerging'", limit)


def latest_announcements(db: Database, limit: int) -> list[StoredAlert]:
    """Of the pushes and the `emerging` alerts, the first on each topic."""
    condition = """(push OR kind = 'emerging') AND NOT EXISTS (
        SELECT 1 FROM alerts AS earlier WHERE earlier.topic = alerts.topic AND earlier.id < alerts.id
        AND (earlier.push OR earlier.kind = 'emerging'))"""
    return _latest(db, condition, limit)


def _latest(db: Database, condition: str, limit: int) -> list[StoredAlert]:
    return list(_select(db, f"WHERE {condition} ORDER BY alerts.id DESC LIMIT :limit", limit=limit))


def alert_by_id(db: Database, alert_id: int) -> StoredAlert:
    (alert,) = _select(db, "WHERE alerts.id = :id", id=alert_id)
    return alert


def topic_alerts(db: Database, topic: int) -> list[StoredAlert]:
    """The alerts on a topic, and those that cited its items while they sat elsewhere."""
    return alerts_by_topic(db, [topic])[topic]


def alerts_by_topic(db: Database, topics: Collection[int]) -> dict[int, list[StoredAlert]]:
    """Likewise for many, in one pass over the alerts."""
    listed = "(SELECT value FROM json_each(?1))"
    theirs = f"FROM items WHERE topic IN {listed}"
    rows = db.execute(
        f"""SELECT value, id FROM {listed} CROSS JOIN alerts ON topic = value
            UNION SELECT merged_into, alerts.id FROM topics CROSS JOIN alerts ON topic = topics.id
            WHERE merged_into IN {listed}
            UNION SELECT (SELECT topic FROM items WHERE id = cited.value), alerts.id
            FROM alerts CROSS JOIN json_each(alerts.items) AS cited
            WHERE at >= (SELECT min(seen) {theirs}) AND cited.value IN (SELECT id {theirs}) ORDER BY 2""",
        [json.dumps(list(topics))],
    )
    found: dict[int, list[StoredAlert]] = {topic: [] for topic in topics}
    for topic, alert in rows.fetchall():
        found[topic].append(alert_by_id(db, alert))
    return found


def was_pushed(db: Database, topic: int) -> bool:
    query = f"SELECT EXISTS (SELECT 1 FROM alerts WHERE push AND topic IN {ITS_IDS})"
    return bool(db.execute(query, {"topic": topic}).fetchone()[0])


def publishers_of_emerged(db: Database, since: float) -> list[int]:
    """For each `emerging` alert since a time, the publishers that its topic has today."""
    rows = db.execute(
        """SELECT today.publishers FROM alerts CROSS JOIN topics AS earlier ON earlier.id = topic
           CROSS JOIN topics AS today ON today.id = earlier.survivor WHERE kind = 'emerging' AND at >= ?""",
        [since],
    )
    return [publishers for (publishers,) in rows]


def announced_origin(db: Database, topic: int) -> int | None:
    """The first announced topic that items of this one were moved out of."""
    row = db.execute(
        """SELECT origin FROM items CROSS JOIN seatings USING (arrival) WHERE items.topic = ? AND EXISTS (
               SELECT 1 FROM alerts WHERE alerts.topic = origin AND kind = 'emerging')
           ORDER BY seatings.id LIMIT 1""",
        [topic],
    ).fetchone()
    return row and row[0]


def count_unread(db: Database) -> int:
    return db.execute("SELECT count(*) FROM alerts WHERE NOT read").fetchone()[0]


def mark_read(db: Database, through: int) -> None:
    with writing(db):
        db.execute("UPDATE alerts SET read = 1 WHERE NOT read AND id <= ?", [through])
