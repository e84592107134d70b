"""taiwan-rss at its own daily volume and, on a faster clock, at ten times that; and its largest topics."""

import os
import sqlite3
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.replays import write_rows
from benchmarks.shared import TAIWAN, print_table, read_rows


def replay(stream: Path, db: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "monitor", "replay", stream, "--db", db])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The replay failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    rows = read_rows(TAIWAN)
    first = datetime.fromisoformat(rows[0]["published"])
    table = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        for factor in (1, 10):
            times = (first + (datetime.fromisoformat(row["published"]) - first) / factor for row in rows)
            faster = [row | {"published": at.isoformat()} for row, at in zip(rows, times, strict=True)]
            db = folder / f"{factor}.db"
            seconds, megabytes = replay(write_rows(folder / "stream.jsonl", faster), db)
            restart, _ = replay(write_rows(folder / "one.jsonl", [faster[-1] | {"id": "one more"}]), db)
            table.append(
                [f"{factor}x", f"{seconds / len(rows) * 1e6:.0f}", f"{megabytes:.0f}", f"{restart:.1f}"]
            )
        print_table(["Daily volume", "Microseconds an item", "Peak MB", "Restart and one item, s"], table)
        largest = "SELECT size, publishers, title FROM topics ORDER BY size DESC LIMIT 20"
        print_table(["Items", "Publishers", "Title"], sqlite3.connect(folder / "1.db").execute(largest))


if __name__ == "__main__":
    main()
