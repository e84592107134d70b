"""What the alert rules remember across restarts."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from sys import intern

from sqlite_utils import Database

from monitor.alerts.alert import Alert
from monitor.alerts.backlog import Backlog
from monitor.alerts.budget import Claim
from monitor.alerts.likeness import Candidate
from monitor.alerts.marks import Mark
from monitor.alerts.verdict import Verdict
from monitor.store.alerts import AFTER_LAST_DIGEST, read_evidence, read_title
from monitor.store.database import compact_json
from monitor.store.summaries import ITS_IDS

CLAIMS_STORED = 10_000
_CANDIDATE_COLUMNS = ("id", "topic", "opened", "most_publishers", "profile", "claimed", *Verdict._fields)


def load_marks(db: Database) -> Iterator[tuple[int, Mark]]:
    rows = db.execute(f"SELECT arrival, {', '.join(Mark._fields)} FROM marks")
    return ((arrival, Mark(*mark)) for arrival, *mark in rows)


def save_marks(db: Database, changes: Mapping[tuple[int, Mark], bool], oldest_arrival: int) -> None:
    """`changes` says whether each item was given the mark or lost it."""
    for is_given, statement in (
        (True, "INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?)"),
        (False, "DELETE FROM marks WHERE (arrival, kind, size, watchlist) = (?, ?, ?, ?)"),
    ):
        rows = ((arrival, *mark) for (arrival, mark), given in changes.items() if given == is_given)
        db.conn.executemany(statement, rows)
    db.execute("DELETE FROM marks WHERE arrival < ?", (oldest_arrival,))


def _select_candidates(db: Database, clauses: str, **parameters: object) -> list[Candidate]:
    # Profiles share most of their terms and weights, which are then held once.
    read = json.JSONDecoder(parse_float=cache(float), object_pairs_hook=_interned).decode
    return [
        Candidate(number, topic, opened, Verdict(*verdict), publishers, read(profile), bool(claimed))
        for number, topic, opened, publishers, profile, claimed, *verdict in db.execute(
            f"SELECT {', '.join(_CANDIDATE_COLUMNS)} FROM candidates {clauses}", parameters
        )
    ]


def _interned(pairs: list[tuple[str, float]]) -> dict[str, float]:
    return {intern(term): weight for term, weight in pairs}


def topic_candidates(db: Database, topic: int) -> list[Candidate]:
    return _select_candidates(db, f"WHERE topic IN {ITS_IDS} ORDER BY id", topic=topic)


def wide_candidates(db: Database, since: float, publishers: int) -> list[Candidate]:
    clauses = "WHERE at >= :since AND most_publishers >= :publishers ORDER BY id"
    return _select_candidates(db, clauses, since=since, publishers=publishers)


def load_candidates(db: Database, latest: int) -> list[Candidate]:
    return _select_candidates(db, "ORDER BY id DESC LIMIT :latest", latest=latest)[::-1]


def save_candidates(db: Database, candidates: Iterable[Candidate]) -> None:
    db.conn.executemany(
        f"""INSERT OR REPLACE INTO candidates ({", ".join(_CANDIDATE_COLUMNS)})
            VALUES ({", ".join("?" * len(_CANDIDATE_COLUMNS))})""",
        (
            (c.id, c.topic, c.at, c.publishers, compact_json(c.profile), c.claimed, *c.verdict)
            for c in candidates
        ),
    )


def load_claims(db: Database, latest: int) -> list[Claim]:
    """The latest that were pushed, and the very last one."""
    rows = db.execute(
        f"""SELECT {", ".join(Claim._fields)} FROM claims WHERE id = (SELECT max(id) FROM claims)
            OR id IN (SELECT id FROM claims WHERE pushed ORDER BY id DESC LIMIT ?) ORDER BY id""",
        [latest],
    )
    return [
        Claim(at, pile, small_pile, bool(pushed), bool(huge)) for at, pile, small_pile, pushed, huge in rows
    ]


def save_claims(db: Database, claims: list[Claim]) -> None:
    if claims:
        db.conn.executemany("INSERT INTO claims VALUES (NULL, ?, ?, ?, ?, ?)", claims)
        db.execute("DELETE FROM claims WHERE id <= (SELECT max(id) FROM claims) - ?", [CLAIMS_STORED])


def _load_alerts(db: Database, condition: str, *parameters: object) -> list[Alert]:
    query = f"SELECT kind, at, title, evidence, push, topic, items FROM alerts WHERE {condition} ORDER BY id"
    return [
        Alert(
            kind, at, read_title(title, why), read_evidence(why), bool(push), topic, tuple(json.loads(items))
        )
        for kind, at, title, why, push, topic, items in db.execute(query, parameters)
    ]


def load_hits(db: Database, span: float) -> list[Alert]:
    """The watch alerts within so many seconds of the last."""
    last = "SELECT at FROM alerts WHERE kind = 'watch' ORDER BY id DESC LIMIT 1"
    return _load_alerts(db, f"kind = 'watch' AND at >= ({last}) - ?", span)


def load_undigested(db: Database) -> list[Alert]:
    """The watch alerts since the last digest, from the first that was held for one."""
    first = f"SELECT min(id) FROM alerts WHERE {AFTER_LAST_DIGEST} AND json_extract(evidence, '$.held')"
    return _load_alerts(db, f"kind = 'watch' AND id >= ({first})")


def load_backlog(db: Database) -> Backlog:
    held = _load_alerts(
        db,
        """json_extract(evidence, '$.backlog') AND NOT coalesce(json_extract(evidence, '$.held'), 0)
           AND id > (SELECT coalesce(max(id), 0) FROM alerts WHERE kind = 'backlog')""",
    )
    (last_pushed,) = db.execute("SELECT max(at) FROM alerts WHERE kind = 'backlog' AND push").fetchone()
    return Backlog(held, last_pushed)


def load_publishers_needed(db: Database) -> int:
    return int(db.execute("SELECT publishers FROM emerging_rule").fetchone()[0])


def save_publishers_needed(db: Database, publishers: int) -> None:
    db.execute("UPDATE emerging_rule SET publishers = :new WHERE publishers != :new", {"new": publishers})
