"""The time and the size of a report on a million items."""

import time
from pathlib import Path

from benchmarks.archive import DAYS, archive
from benchmarks.shared import monitor, print_table


def measure(db_path: Path, days: int) -> list[object]:
    started = time.perf_counter()
    page = monitor("report", "--db", db_path, "--since", f"{days}d")
    return [days, f"{time.perf_counter() - started:.1f}", round(len(page.encode()) / 1000)]


if __name__ == "__main__":
    print_table(["Days", "Seconds", "kB"], [measure(archive(), days) for days in (1, 7, DAYS)])
