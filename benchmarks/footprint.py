"""The daemon's first start, with nothing compiled, and its memory at rest on a full window. Linux only."""

import json
import mmap
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers import Row
from benchmarks.replays import write_rows
from benchmarks.shared import TAIWAN, monitor, read_rows
from tests.servers import Server, entry, rss, wait_until

STORED, POLLED = 25_000, 300  # items of taiwan-rss
REST = 15  # seconds


def memory(daemon: int) -> str:
    """Of a process and its children. Pages that they share count in each."""
    children = subprocess.run(["pgrep", "-P", str(daemon)], capture_output=True, text=True).stdout.split()
    pages = [Path(f"/proc/{process}/statm").read_text().split() for process in (daemon, *children)]
    resident, files = (sum(int(each[at]) for each in pages) * mmap.PAGESIZE / 1e6 for at in (1, 2))
    return f"{resident:.0f} MB resident, {files:.0f} of them pages of files; {len(children)} children"


@contextmanager
def daemon(db: Path, rows: list[Row], server: Server) -> Iterator[subprocess.Popen[bytes]]:
    """`monitor run`, with a feed for each publisher of the rows."""
    feeds = []
    for number, source in enumerate({row["source"] for row in rows}):
        own = (row for row in rows if row["source"] == source)
        entries = (entry(row["title"], summary=row["summary"], guid=row["id"]) for row in own)
        feeds.append({"url": server.serve(f"/{number}", rss(*entries)), "publisher": source})
    (config := db.with_suffix(".yaml")).write_text(json.dumps({"feeds": feeds, "fetch": {"proxy": "direct"}}))
    command = [sys.executable, "-m", "monitor", "run", "--headless", "--config", config, "--db", db]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def all_polled(db: Path) -> bool:
    with closing(sqlite3.connect(db)) as connection:
        return bool(connection.execute("SELECT min(last_success IS NOT NULL) FROM feeds").fetchone()[0])


def largest_topics(db: Path) -> list[int]:
    with closing(sqlite3.connect(db)) as connection:
        return [topic for (topic,) in connection.execute("SELECT id FROM topics ORDER BY size DESC LIMIT 2")]


def first_start(folder: Path, rows: list[Row]) -> None:
    with Server() as server:
        start = time.perf_counter()
        with daemon(db := folder / "first.db", rows, server):
            server.wait_for("/0")
            asked = time.perf_counter() - start
            wait_until(lambda: all_polled(db), 300)
            stored = time.perf_counter() - start
    print(f"First start: feeds asked after {asked:.1f} s, items grouped after {stored:.1f} s", flush=True)


def at_rest(folder: Path, stored: list[Row], polled: list[Row]) -> None:
    shift = datetime.now(UTC) - datetime.fromisoformat(stored[-1]["published"])
    recent = (row | {"published": str(datetime.fromisoformat(row["published"]) + shift)} for row in stored)
    monitor("replay", write_rows(folder / "stream.jsonl", recent), "--db", db := folder / "full.db")
    with Server() as server, daemon(db, polled, server) as process:
        wait_until(lambda: all_polled(db), 300)
        print("Just after a poll:", memory(process.pid), flush=True)
        time.sleep(REST)
        print(f"At rest, {REST} s later:", memory(process.pid), flush=True)
        monitor("merge", *largest_topics(db), "--db", db)
        time.sleep(REST)
        print("After a correction, for which it reads its window again:", memory(process.pid))


def main() -> None:
    rows = read_rows(TAIWAN)[: STORED + POLLED]
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        first_start(Path(folder), rows[STORED:])
        at_rest(Path(folder), rows[:STORED], rows[STORED:])


if __name__ == "__main__":
    main()
