"""How quickly the commands, the facade and the dashboard answer on a million items. Linux only.

python -m benchmarks.screens [commands | calls | words | dashboard]     by default, all
"""

import compileall
import os
import pty
import re
import select
import shlex
import sqlite3
import subprocess
import sys
import termios
import time
import timeit
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.archive import archive
from benchmarks.shared import TAIWAN, monitor, print_table, read_rows
from monitor import Monitor
from monitor.alerts.settings import Watchlist
from monitor.store.lock import sampler_lock

RUNS = 5
WORDS = 5000
IDLE_SECONDS = 15
QUIET_SECONDS = 0.3  # without output, after which a frame counts as finished
DOWN, RIGHT, ENTER, ESCAPE = "\x1b[B", "\x1b[C", "\r", "\x1b[27u"
QUERIES = [
    "台积电",
    "的",
    "the",
    "NOT 台积电",
    "NOT 的",
    "title:的 OR source:自由时报",
    "section:society lang:zh",
]
COMMANDS = [
    "topics",
    "status",
    "search 台积电",
    "search 的",
    "search 的的 market",
    *(f"{command} '{query}' --since 90d" for command in ("search", "trend") for query in QUERIES),
]
TARGETS = dict.fromkeys(COMMANDS, "0.5 s") | dict.fromkeys(["stories", "story 1"], "0.3 s")
TARGETS |= dict.fromkeys(
    [
        "topics --since 7d", "topics --since 90d", "stories --since 90d", "topic 980001", "digest --since 7d",
        "alerts", "alerts review", "why 980001", "sections", "themes", "export items --since 7d",
        "export alerts --since 7d",
    ],
    "",
)  # fmt: skip
TOUR = [
    ("move the cursor", DOWN),
    ("open a topic", ENTER),
    ("go back", ESCAPE),
    ("alerts", "2"),
    ("feeds", "3"),
    ("snapshots", "4"),
    ("map", "5"),
    ("move on the map", RIGHT),
    ("topics", "1"),
    ("open the search", "/"),
    ("type in the search", "台"),
    ("go back", ESCAPE),
]


class Terminal:
    """The dashboard as a whole process on a pseudo-terminal of 120 x 40."""

    def __init__(self, db_path: Path) -> None:
        self._near, far = pty.openpty()
        termios.tcsetwinsize(far, (40, 120))
        started = time.perf_counter()
        command = [sys.executable, "-m", "monitor", "dashboard", "--db", db_path]
        self._process = subprocess.Popen(command, stdin=far, stdout=far, stderr=far)
        os.close(far)
        shown = b""
        while b"Running" not in shown:
            shown += os.read(self._near, 65536)
        self.first_frame = self._last_output() - started

    def press(self, key: str) -> float:
        """Seconds from the key to the last byte that it causes."""
        started = time.perf_counter()
        os.write(self._near, key.encode())
        select.select([self._near], [], [], 5)
        return self._last_output() - started

    def cpu_share(self, each_second: Callable[[], object]) -> float:
        used, started = self._cpu_seconds(), time.perf_counter()
        for _ in range(IDLE_SECONDS):
            each_second()
            time.sleep(1 - QUIET_SECONDS)
            self._last_output()
        return (self._cpu_seconds() - used) / (time.perf_counter() - started)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._near)

    def _last_output(self) -> float:
        last = time.perf_counter()
        while select.select([self._near], [], [], QUIET_SECONDS)[0]:
            os.read(self._near, 65536)
            last = time.perf_counter()
        return last

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def seconds(*args: object) -> float:
    started = time.perf_counter()
    monitor(*args)
    return time.perf_counter() - started


def command_rows(db_path: Path) -> Iterator[list[str]]:
    yield ["`--help`", f"{median(seconds('--help') for _ in range(RUNS)):.2f} s", "0.2 s"]
    for command, target in TARGETS.items():
        taken = median(seconds(*shlex.split(command), "--db", db_path) for _ in range(RUNS))
        yield [f"`{command}`", f"{taken:.2f} s", target]


def call_rows(db_path: Path) -> Iterator[list[str]]:
    """What the web pages ask, in a process that is running already."""
    calls: dict[str, Callable[[Monitor], object]] = {
        "front_page()": lambda news: news.front_page(),
        "stories()": lambda news: news.stories(limit=30),
        "story(1)": lambda news: (news.story(1), news.story_topics(1, 50)),
        "search(的)": lambda news: (news.count("的"), news.search("的", limit=50)),
        "trend(的)": lambda news: news.trend("的", "30d", stories=12),
        "trend(台积电)": lambda news: news.trend("台积电", "30d", stories=12),
    }
    with Monitor(db_path) as news:
        for name, call in calls.items():
            yield [
                f"`{name}`",
                f"{median(timeit.repeat(partial(call, news), number=1, repeat=RUNS)):.2f} s",
                "0.15 s",
            ]


def word_rows(db_path: Path) -> Iterator[list[str]]:
    """Runs of four characters from real headlines, which cost the index most."""
    runs = (run for row in read_rows(TAIWAN) for run in re.findall("[\u4e00-\u9fff]{4}", row["title"]))
    watchlist = Watchlist(name="long", any=tuple(dict.fromkeys(runs))[:WORDS])
    with Monitor(db_path) as news:
        for name, call in {
            "a week's report": partial(news.trend, watchlist.parsed, stories=45),
            "a forecast": partial(news.forecast, watchlist),
        }.items():
            yield [f"{name} on {WORDS:,} words", f"{timeit.timeit(call, number=1):.1f} s", ""]


def dashboard_rows(db_path: Path) -> Iterator[list[str]]:
    frames, presses = [], defaultdict(list)
    for _ in range(RUNS):
        with closing(Terminal(db_path)) as terminal:
            frames.append(terminal.first_frame)
            for name, key in TOUR:
                presses[name].append(terminal.press(key))
    yield ["first frame", f"{median(frames):.2f} s", "1 s"]
    for name, taken in presses.items():
        yield [f"key: {name}", f"{median(taken) * 1000:.0f} ms", "100 ms"]
    with (
        closing(Terminal(db_path)) as terminal,
        closing(sqlite3.connect(db_path, isolation_level=None)) as db,
    ):
        yield ["idle", f"{terminal.cpu_share(lambda: None):.1%} of a core", "3%"]
        busy = terminal.cpu_share(lambda: db.execute("UPDATE feeds SET due = due + 1 WHERE id = 1"))
        yield ["idle, beside a commit every second", f"{busy:.1%} of a core", "3%"]


def main() -> None:
    parts = {"commands": command_rows, "calls": call_rows, "words": word_rows, "dashboard": dashboard_rows}
    compileall.compile_dir(Path(__file__).parents[1] / "monitor", quiet=1)  # as installing does
    db_path = archive()
    with sampler_lock(db_path):  # as a running daemon would
        for part in sys.argv[1:] or parts:
            print_table(["On a million items", "Median", "Target"], parts[part](db_path))


if __name__ == "__main__":
    main()
