"""`monitor poll` on 1,000 feeds of 20 real headlines, at 100 loopback addresses, a tenth slow or broken.

It needs a system where all of 127.0.0.0/8 is loopback, such as Linux.
"""

import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from benchmarks.shared import SHARED, TAIWAN, print_table, read_rows
from monitor.store.database import open_database
from tests.servers import Reply, Server, entry, rss

FEEDS, ENTRIES, HOSTS, BAD_SHARE = 1000, 20, 100, 0.1
FAULTS = [
    Reply(rss(), delay=600),
    Reply("<rss>", drip=True),
    Reply(rss(), delay=8),
    Reply(status=500),
    Reply(status=404),
    Reply("<html><body>Back soon"),
]


def serve_feeds() -> list[dict[str, str]]:
    """Half are English and half Chinese. Two in three have an ETag; the rest send their body every time."""
    count = FEEDS * ENTRIES // 2
    english = [
        row for path in sorted((SHARED / "data/stories").glob("en-*.jsonl")) for row in read_rows(path)
    ]
    rows = english[:count] + read_rows(TAIWAN)[:count]
    servers = [Server(f"127.0.1.{number + 1}") for number in range(HOSTS)]
    for server in servers:
        threading.Thread(target=server.serve_forever, daemon=True).start()
    chance = random.Random(0)
    bad = set(chance.sample(range(FEEDS), int(FEEDS * BAD_SHARE)))
    feeds = []
    for number in range(FEEDS):
        entries = (
            entry(row["title"], summary=row["summary"], link=f"https://example.org/{number}/{index}")
            for index, row in enumerate(rows[number * ENTRIES : (number + 1) * ENTRIES])
        )
        healthy = Reply(rss(*entries), headers={"ETag": '"1"'} if number % 3 else {})
        url = servers[number % HOSTS].serve(f"/{number}", chance.choice(FAULTS) if number in bad else healthy)
        feeds.append({"url": url, "publisher": f"{'bad' if number in bad else 'healthy'} {number}"})
    return feeds


def poll(config: Path, db_path: Path) -> list[object]:
    """Seconds from the start of the process until the healthy feeds are committed and until it ends."""
    command = [sys.executable, "-m", "monitor", "poll", "--config", str(config), "--db", str(db_path)]
    query = "SELECT count(*) FROM feeds WHERE publisher LIKE 'healthy %' AND last_success > ?"
    start = time.time()
    with closing(sqlite3.connect(db_path)) as db:
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while (done := db.execute(query, [start]).fetchone()[0]) < FEEDS * (1 - BAD_SHARE):
                if process.poll() is not None:
                    break
                time.sleep(0.05)
            healthy_seconds = time.time() - start
        (items,) = db.execute("SELECT count(*) FROM items").fetchone()
    return [done, f"{healthy_seconds:.1f}", f"{time.time() - start:.1f}", items]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config, db_path = Path(folder, "feeds.yaml"), Path(folder, "monitor.db")
        config.write_text(json.dumps({"feeds": serve_feeds(), "fetch": {"proxy": "direct"}}, indent=1))
        open_database(db_path, create=True).close()
        print_table(
            ["Round", "Healthy feeds read", "Healthy done (s)", "Whole process (s)", "Items stored"],
            ([name, *poll(config, db_path)] for name in ("first", "unchanged")),
        )


if __name__ == "__main__":
    main()
