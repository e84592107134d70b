"""The web pages on a million items: how quickly each answers, and 50 readers beside a polling daemon.

Pass the path of an archive to use that one. The daemon gets a copy of it.
"""

import random
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.archive import END, ITEMS, archive
from benchmarks.rig import Rig
from benchmarks.shared import print_table
from tests.servers import Server, wait_until
from tests.ui.web.client import Client

RUNS = 5
READERS, SECONDS = 50, 20
PAGES = [
    "/", "/?since=7d", "/topic/980001", "/stories", "/story/1", "/search?q=台积电", "/search?q=的",
    "/trend?q=台积电", "/trend?q=的", "/map", "/saved", "/api/topics", "/feed.atom", "/pushes.atom",
    "/health",
]  # fmt: skip


class ArchiveRig(Rig):
    def missing(self) -> set[str]:
        return self.published - set(self.column(f"SELECT url FROM items WHERE arrival > {ITEMS}"))


@contextmanager
def served(db_path: Path) -> Iterator[Client]:
    command = [sys.executable, "-m", "monitor", "serve", "--db", db_path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r"http://\S+", line) for line in process.stderr or ())
            yield Client(next(filter(None, addresses))[0])
        finally:
            process.terminate()


def timed(web: Client, path: str) -> tuple[float, int, int]:
    """Seconds, status and bytes. The status of a broken connection is 0."""
    started = time.perf_counter()
    try:
        answer = web.get(path)
    except OSError:
        return time.perf_counter() - started, 0, 0
    if answer.status != 200 and "health" not in path:
        print(path, answer.status, *answer.texts(".mistake"), file=sys.stderr)
    return time.perf_counter() - started, answer.status, len(answer.body)


def page_rows(web: Client) -> Iterator[list[object]]:
    """Each request has an address of its own, so that no kept answer is timed."""
    for path in PAGES:
        runs = [timed(web, f"{path}{'&' if '?' in path else '?'}run={run}") for run in range(RUNS)]
        seconds, statuses, sizes = zip(*runs, strict=True)
        yield [f"`{path}`", statuses[0], seconds[0], median(seconds), round(sizes[0] / 1000)]


def crowd_row(web: Client, rig: Rig) -> list[object]:
    """The readers never pause. Half of their requests are for the first page."""
    end, rng, delays = time.monotonic() + SECONDS, random.Random(0), []

    def read(_: int) -> list[tuple[float, int, int]]:
        answers = []
        while time.monotonic() < end:
            answers.append(timed(web, rng.choice(["/", rng.choice(PAGES[:-1])])))
        return answers

    with ThreadPoolExecutor(READERS) as pool:
        reading = pool.map(read, range(READERS))
        while (started := time.monotonic()) < end:
            rig.publish(10)
            wait_until(lambda: not rig.missing())
            delays.append(time.monotonic() - started)
        seconds, statuses, _ = zip(*(answer for answers in reading for answer in answers), strict=True)
    errors = dict(Counter(status for status in statuses if status != 200)) or 0
    return [
        len(seconds),
        errors,
        median(seconds),
        quantiles(seconds, n=20)[-1],
        10 * len(delays),
        max(delays),
    ]


def main() -> None:
    with TemporaryDirectory() as folder, Server() as server:
        shutil.copy(sys.argv[1] if sys.argv[1:] else archive(), Path(folder, "monitor.db"))
        rig = ArchiveRig(Path(folder), server)
        with served(rig.path) as web:
            print_table(["Page", "Status", "First time, s", "Median, s", "kB"], page_rows(web))
            try:
                rig.offset.value = END - time.time()
                rig.publish(10)
                rig.start_daemon()
                wait_until(lambda: not rig.missing(), 300)
                header = ["Requests", "Errors", "Median, s", "95%, s", "Items polled", "Slowest poll, s"]
                print_table(header, [crowd_row(web, rig)])
            finally:
                rig.kill_all()


if __name__ == "__main__":
    main()
