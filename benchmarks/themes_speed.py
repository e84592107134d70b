"""SOM against MiniSom, CLARA against FasterPAM, and the default rebuild as a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median
from typing import Any

import kmedoids
import numpy as np
from minisom import MiniSom

from benchmarks.shared import SHARED, TAIWAN, print_table, read_rows
from monitor.item import DAY
from monitor.store.database import open_database, writing
from monitor.store.snapshots import latest_snapshot
from monitor.themes.arrays import Vectors, squared_distances
from monitor.themes.corpus import Corpus
from monitor.themes.grid import Grid
from monitor.themes.medoids import clara_medoids, cost
from monitor.themes.som import Schedule, train_som

SEEDS = range(5)


def vectors_of(name: str, k: int) -> Vectors:
    rows = read_rows(SHARED / f"data/themes/{name}.jsonl")
    return Corpus((f"{row['title']} {row['summary']}" for row in rows), k).vectors


def race(measure: str, loss: Callable[[Any], float], entrants: dict[str, Callable[[int], Any]]) -> None:
    """The first entrant is ours."""
    rows: list[list[Any]] = []
    for name, entrant in entrants.items():
        entrant(0)  # loads compiled code
        seconds, losses = [], []
        for seed in SEEDS:
            started = time.perf_counter()
            result = entrant(seed)
            seconds.append(time.perf_counter() - started)
            losses.append(loss(result))
        rows.append([name, fmean(losses), median(seconds)])
    print_table(
        ["", measure, "Seconds", "Times ours"], [[*row, f"{row[2] / rows[0][2]:.1f}"] for row in rows]
    )


def maps() -> None:
    vectors, schedule = vectors_of("fudan5", 5), Schedule()

    def minisom(seed: int, sigma: float) -> Vectors:
        som = MiniSom(8, 8, vectors.shape[1], sigma=sigma, learning_rate=0.5, random_seed=seed)
        som.random_weights_init(vectors)
        som.train(vectors, schedule.steps, random_order=True)
        return som.get_weights().reshape(64, -1)

    race(
        "Quantisation error",
        lambda weights: float(np.sqrt(squared_distances(vectors, weights).min(axis=1)).mean()),
        {
            "som": lambda seed: train_som(vectors, Grid(), schedule, seed)[-1],
            "MiniSom, its default radius of 1": lambda seed: minisom(seed, 1),
            "MiniSom, our radius of 4": lambda seed: minisom(seed, 4),
        },
    )


def medoids() -> None:
    k = 10
    vectors = vectors_of("thucnews-titles", k)

    def fasterpam(seed: int) -> np.ndarray:
        return kmedoids.fasterpam(squared_distances(vectors, vectors), k, random_state=seed).medoids

    race(
        "Cost",
        lambda chosen: cost(vectors, chosen),
        {"clara": lambda seed: clara_medoids(vectors, k, seed), "FasterPAM with its matrix": fasterpam},
    )


def fill(path: Path, size: int) -> None:
    """taiwan-rss, as many times over as it takes and all within a day. Each three items make a topic."""
    stream = read_rows(TAIWAN)
    # New publishers on each lap, or the repeats would be dropped as boilerplate.
    rows = ((row["title"], row["summary"], f"{row['source']} {lap}") for lap in count() for row in stream)
    with open_database(path, create=True) as db, writing(db):
        db.conn.executemany(
            """INSERT INTO items (id, seen, topic, title, summary, publisher, backlog, language)
               VALUES (?, ?, ?, ?, ?, ?, 0, 'zh')""",
            ((n, n / size * DAY, 1 + n // 3, *row) for n, row in enumerate(islice(rows, size))),
        )


def rebuild(size: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "monitor.db")
        fill(path, size)
        started = time.perf_counter()
        command = [sys.executable, "-m", "monitor", "rebuild", "--db", path]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        with open_database(path) as db:
            snapshot = latest_snapshot(db)
    if status or not snapshot:
        raise SystemExit("The rebuild failed.")
    cpu = usage.ru_utime + usage.ru_stime
    return [
        f"{size:,}",
        f"{snapshot.items:,}",
        f"{seconds:.1f}",
        f"{cpu:.1f}",
        f"{usage.ru_maxrss // 1024:,}",
    ]


if __name__ == "__main__":
    # The rebuilds go first, because a child's peak memory starts from its parent's.
    rebuild(300)  # compiles
    print_table(
        ["Items", "Without tag pages", "Seconds", "CPU seconds", "Peak MB"],
        [rebuild(20_000), rebuild(200_000)],
    )
    maps()
    medoids()
