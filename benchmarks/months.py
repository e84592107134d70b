"""A million items over 90 simulated days, in one process. Takes another number of days. Linux only.

taiwan-rss goes round and round. Each headline gains a name never seen before, so the vocabulary must forget.
"""

import json
import re
import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.shared import TAIWAN, print_table
from monitor.config import Config
from monitor.engine.compiling import compile_kernels
from monitor.engine.pipeline import Pipeline
from monitor.item import DAY, Item
from monitor.store.database import open_database
from monitor.system.pages import give_back
from monitor.text.plain import one_line

START = 1_780_000_000
ITEMS_A_DAY = 11_112
ITEMS_A_COMMIT = 40  # five minutes of them
_LETTERS = str.maketrans("0123456789", "bcdfghjkmn")


def stream() -> Iterator[Item]:
    """Read as it goes, so that the memory is the pipeline's own."""
    numbers = count()
    while True:
        with TAIWAN.open(encoding="utf-8") as lines:
            for row, number in zip(map(json.loads, lines), numbers, strict=False):
                at = START + number * DAY / ITEMS_A_DAY
                title = f"Q{str(number).translate(_LETTERS)} {one_line(row['title'])}"
                publisher = sys.intern(row["source"])  # a feed's items share its name
                yield Item(str(number), title, one_line(row["summary"]), at, at, publisher=publisher)


def megabytes(figure: str) -> float:
    """VmRSS is what is resident now, and VmHWM the most that ever was."""
    return int(re.findall(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def weeks(days: int, path: Path) -> Iterator[list[object]]:
    items = stream()
    with open_database(path, create=True) as db:
        compile_kernels(print)
        pipeline = Pipeline(db, Config())
        with pipeline.transaction():
            pipeline.add([next(items)])  # loads the dictionary and the kernels, off the clock
        for first in range(0, days, 7):
            last = min(first + 7, days)
            size, memory, began = (last - first) * ITEMS_A_DAY, 0.0, time.perf_counter()
            week = islice(items, size)
            while batch := list(islice(week, ITEMS_A_COMMIT)):
                with pipeline.transaction():
                    pipeline.add(batch)
                memory = max(memory, megabytes("VmRSS"))
                give_back()  # as the daemon does between polls
            speed = size / (time.perf_counter() - began)
            figures = last * ITEMS_A_DAY, speed, memory, megabytes("VmHWM"), path.stat().st_size / 1e6
            yield [f"{first + 1} to {last}", *(f"{figure:,.0f}" for figure in figures)]


def main(days: int) -> None:
    with TemporaryDirectory() as folder:
        header = [
            "Days",
            "Items so far",
            "Items a second",
            "Most after a commit, MB",
            "Peak, MB",
            "Database, MB",
        ]
        print_table(header, weeks(days, Path(folder, "months.db")))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 90)
