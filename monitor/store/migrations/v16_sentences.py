"""Our sentences are stored as codes and values (text/sentences.py). Those not listed here stay text."""

import json
import re
from collections.abc import Callable
from typing import Any

from sqlite_utils import Database

_UNITS = {
    "minute": (60, 7_199),
    "hour": (3_600, 172_799),
    "day": (86_400, 10**12),
}  # and the most said in each
_SENTENCES: dict[str, Callable[..., Any]] = {
    r"(\d+) publishers in ([\d,]+) (minute|hour|day)s?": lambda publishers, n, unit: {
        "spread": {"publishers": int(publishers), "seconds": min(_int(n) * _UNITS[unit][0], _UNITS[unit][1])}
    },
    r"([\d,]+) reports? from one publisher": lambda n: {"one_publisher": {"n": _int(n)}},
    r"Grown from (\d+) to ([\d,]+) reports?": lambda was, n: {"grown": {"was": int(was), "n": _int(n)}},
    r"Watchlist (.+?): (.+)": lambda name, words: {"watched": {"name": name, "words": words.split(", ")}},
    r"(.+) \(topic ([1-9]\d{0,17})\)": lambda title, topic: {
        "topic_line": {"title": title, "topic": int(topic)}
    },
    r"Caught up on ([\d,]+) topics?": lambda n: {"caught_up": {"n": _int(n)}},
    r"They were old when fetched.*": lambda: {"backlog": {}},
    r"No feed can be reached": lambda: {"outage": {}},
    r"Check the network, or set fetch\.proxy": lambda: {"outage_advice": {}},
    r"([\d,]+) feeds? stopped bringing news": lambda n: {"feeds_stopped": {"n": _int(n)}},
    r"monitor feeds list shows all": lambda: {"feeds_advice": {}},
}


def migrate(db: Database) -> None:
    for table in "feeds", "outbox", "channels":
        db.execute(f"UPDATE {table} SET error = json_quote(error) WHERE error IS NOT NULL")
    for id, kind, title, text in db.execute("SELECT id, kind, title, evidence FROM alerts").fetchall():
        evidence = json.loads(text)
        evidence["summary"] = _coded(evidence["summary"])
        evidence["details"] = list(map(_coded, evidence.get("details", ())))
        if kind in ("backlog", "health") and (coded := _coded(title)) != title:
            title, evidence["title"] = "", coded
        text = json.dumps(evidence, ensure_ascii=False, separators=(",", ":"))
        db.execute("UPDATE alerts SET title = ?, evidence = ? WHERE id = ?", [title, text, id])


def _coded(sentence: str) -> Any:
    for pattern, code in _SENTENCES.items():
        if found := re.fullmatch(pattern, sentence):
            return code(*found.groups())
    return sentence


def _int(digits: str) -> int:
    return int(digits.replace(",", ""))
