"""What the benchmarks have in common: the data beside the checkout, the scorer and the command."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

SHARED = Path(__file__).resolve().parents[2] / "shared"
TAIWAN = SHARED / "data" / "streams" / "taiwan-rss.jsonl"


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def python(*args: object) -> str:
    done = subprocess.run([sys.executable, *map(str, args)], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def monitor(*args: object) -> str:
    return python("-m", "monitor", *args)


def score(gold: Path, items: Path, alerts: Path | None = None) -> dict[str, Any]:
    return json.loads(python(SHARED / "score.py", gold, items, *([alerts] if alerts else [])))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
    print()
