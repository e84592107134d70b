"""Stories: their scores, their share of a replay's CPU time, and the largest of each stream for reading.

python -m benchmarks.stories [--points]     with each story's turning points
"""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.replays import write_rows
from benchmarks.shared import SHARED, print_table, python, score
from monitor import Config, Monitor
from monitor.engine.linking import Linking
from monitor.engine.replay import replay_items
from monitor.files.rows import read_items
from monitor.progress import SILENT
from monitor.store.database import open_database

DATA = SHARED / "data"
STREAMS = [*sorted(DATA.glob("running/*.jsonl")), *sorted(DATA.glob("streams/*.jsonl"), reverse=True)]
LARGEST = 20


def replay(stream: Path, db_path: Path) -> float:
    """Returns the CPU time of the linker and its writes, as a share of all the rest."""
    linking = 0.0

    def timed(method: Callable[..., None]) -> Callable[..., None]:
        def run(*args: object) -> None:
            nonlocal linking
            linking -= time.thread_time()
            method(*args)
            linking += time.thread_time()

        return run

    started = sum(os.times()[:4])  # with the process that cuts Chinese
    with open_database(db_path, create=True) as db, ExitStack() as patches:
        for name in "__init__", "observe", "save":
            patches.enter_context(patch.object(Linking, name, timed(getattr(Linking, name))))
        replay_items(db, Config(), read_items(stream, time.time()), SILENT)
    return linking / (sum(os.times()[:4]) - started - linking)


def story_f1(stream: Path, rows: list[dict[str, Any]], folder: Path) -> float | str:
    if stream.parent.name == "running":
        return score(stream, write_rows(folder / "items", rows))["bcubed_f1"]
    if not (events := DATA / "events" / stream.name).exists():
        return ""
    files = write_rows(folder / "items", rows), write_rows(folder / "alerts", [])
    return json.loads(python(SHARED / "score_events.py", stream, events, *files))["story_f1"]


def print_largest(name: str, news: Monitor) -> None:
    for story in news.stories("520w", LARGEST):
        points = news.story(story.id).turning_points
        print(f"{name}: {story.name} ({story.items} items)")
        for point in points if "--points" in sys.argv else [max(points, key=lambda point: point.items)]:
            print("   ", point.title)
    print(f"{name}, routines:", " | ".join(each.name for each in news.routines("520w", 100)), flush=True)


def measure(stream: Path, folder: Path) -> list[object]:
    share = replay(stream, folder / stream.stem)
    with Monitor(folder / stream.stem) as news:
        items = list(news.items())
        if stream.parent.name == "streams":
            print_largest(stream.stem, news)
    scores = (
        story_f1(stream, [{"id": item.id, "topic": group(item)} for item in items], folder)
        for group in (lambda item: item.topic, lambda item: item.story or -item.topic)
    )
    return [stream.stem, *scores, f"{share:.0%}"]


def main() -> None:
    with TemporaryDirectory() as name:
        replay(STREAMS[0], Path(name, "warm-up"))  # compiling is no part of the cost
        rows = [measure(stream, Path(name)) for stream in STREAMS]
    print_table(["Stream", "F1 of topics", "F1 of stories", "Added CPU time"], rows)


if __name__ == "__main__":
    main()
