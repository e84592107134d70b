"""Scoring a labelled stream through `monitor replay`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.shared import SHARED, monitor, read_rows, score

STORIES = sorted((SHARED / "data" / "stories").glob("*.jsonl"))
BILINGUAL = SHARED / "data" / "bilingual" / "zh-en.jsonl"
OVERLAP = "2026-04-07"  # from this day both us-rss and mainland-rss run


def both_languages() -> list[dict[str, Any]]:
    """A real bilingual stream."""
    streams = (SHARED / "data" / "streams" / f"{name}-rss.jsonl" for name in ("us", "mainland"))
    rows: dict[str, dict[str, Any]] = {}
    for row in sorted((row for path in streams for row in read_rows(path)), key=lambda row: row["seen"]):
        if row["seen"] >= OVERLAP:
            rows.setdefault(row["id"], row)  # a few articles are in both
    return list(rows.values())


def write_rows(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@contextmanager
def replayed(stream: Path, *options: object, config: str = "") -> Iterator[tuple[Path, Path]]:
    """The exports of its items and its alerts."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        if config:
            (folder / "feeds.yaml").write_text(config)
            options += ("--config", folder / "feeds.yaml")
        monitor("replay", stream, "--db", folder / "db", *options)
        for kind in ("items", "alerts"):
            exported = monitor("export", kind, "--db", folder / "db", "--format", "jsonl")
            (folder / kind).write_text(exported, encoding="utf-8")
        yield folder / "items", folder / "alerts"


def replay_scores(stream: Path, *options: object, config: str = "") -> dict[str, Any]:
    with replayed(stream, *options, config=config) as exports:
        return score(stream, *exports)


def mean_of(scores: Sequence[dict[str, Any]]) -> dict[str, float]:
    return {
        key: fmean(known) for key in scores[0] if (known := [s[key] for s in scores if s[key] is not None])
    }
