"""How soon a running daemon has taken up a correction, with a full window of taiwan-rss.

python -m benchmarks.corrections [DATABASE]     a replay of taiwan-rss to copy; by default one is made
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Queue
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.shared import TAIWAN, monitor, print_table
from monitor import Config, Monitor
from monitor.daemon.service import Daemon
from monitor.engine.pipeline import Pipeline
from monitor.feeds.settings import DIRECT, Feed, FetchSettings
from monitor.themes.settings import ThemeSettings
from tests.servers import Server, rss

RUNS = 5  # of each kind, at different moments between two of the daemon's looks


def rows(news: Monitor, taken_up: Queue[float]) -> Iterator[list[object]]:
    topics = (topic.id for topic in news.topics("3d", 100) if topic.items > 2)
    corrections: dict[str, Callable[[], object]] = {
        "merge": lambda: news.merge(next(topics), next(topics)),
        "detach": lambda: news.detach(news.topic_items(next(topics))[-1].id),
        "dismiss": lambda: news.dismiss(next(topics)),
    }
    for name, correct in corrections.items():
        seconds = []
        for run in range(RUNS):
            time.sleep(1 + run / RUNS)
            started = time.perf_counter()
            correct()
            seconds.append(taken_up.get(timeout=60) - started)
        yield [name, median(seconds), max(seconds)]


def measure(db_path: Path, server: Server) -> None:
    taken_up, obey = Queue[float](), Pipeline._obey

    def noted(pipeline: Pipeline, latest: int) -> None:
        obey(pipeline, latest)
        taken_up.put(time.perf_counter())

    config = Config(
        feeds=(Feed(server.serve("/", rss())),),
        fetch=FetchSettings(proxy=DIRECT),
        themes=ThemeSettings(every_minutes=0),
    )
    with Monitor(db_path) as news:
        now = news.now.timestamp()
    with (
        patch.object(Pipeline, "_obey", noted),
        Daemon(db_path, config, clock=lambda: now).running(),
        Monitor(db_path, clock=lambda: now) as news,
    ):
        taken_up.get()  # at its start
        print_table(["Correction", "Median seconds", "Slowest (target 2)"], rows(news, taken_up))


def main(replayed: Path | None) -> None:
    with TemporaryDirectory() as folder, Server() as server:
        db_path = Path(folder, "monitor.db")
        if replayed:
            monitor("backup", db_path, "--db", replayed)
        else:
            monitor("replay", TAIWAN, "--db", db_path)
        measure(db_path, server)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
