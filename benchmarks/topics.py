"""The sampler's quality beside TextClust and a TF-IDF single pass, and the speed of a replay, all run live.

python -m benchmarks.topics quality
python -m benchmarks.topics speed [--beside CHECKOUT]
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import peers
from benchmarks.replays import STORIES, mean_of, replay_scores, write_rows
from benchmarks.shared import SHARED, TAIWAN, print_table, read_rows, score

CHECKOUT = Path(__file__).parents[1]
PUBLISHED = SHARED / "data" / "published"
TIMED_ITEMS = 25_000  # of a Chinese stream
FIGURES = {"bcubed_f1": "B-cubed F1", "small_f1": "Small-story F1", "alert_f1": "Alert F1"}


def peer_scores(stream: Path, rows: list[peers.Row], clusters: list[object]) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        items = ({"id": row["id"], "topic": cluster} for row, cluster in zip(rows, clusters, strict=True))
        alerts = peers.alerts_of(rows, clusters)
        return score(
            stream, write_rows(Path(folder, "items"), items), write_rows(Path(folder, "alerts"), alerts)
        )


def quality() -> None:
    results: dict[str, list[dict[str, Any]]] = {}
    for stream in STORIES:
        rows = read_rows(stream)
        documents = list(peers.words_of(rows))
        for method, scores in {
            "DAPYP": replay_scores(stream),
            "PYP (discount off)": replay_scores(stream, config="topics: {prior: pyp}"),
            "TF-IDF single pass": peer_scores(stream, rows, peers.single_pass(rows, documents)),
            "TextClust": peer_scores(stream, rows, peers.textclust(documents)),
        }.items():
            results.setdefault(method, []).append(scores)
    for key, title in FIGURES.items():
        print_table(
            [title, *(stream.stem for stream in STORIES), "Mean"],
            ([method, *(s[key] for s in scores), mean_of(scores)[key]] for method, scores in results.items()),
        )
    print("Median alert delay by set:", *(s["alert_median_delay"] for s in results["DAPYP"]), "\n")
    print_table(
        ["Set", "NMI"], ([s.stem, replay_scores(s)["nmi"]] for s in sorted(PUBLISHED.glob("*.jsonl")))
    )


def replay_seconds(stream: Path, checkout: Path) -> tuple[float, float]:
    """Of the whole command, from start to exit: by the clock, and of the processors."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-m", "monitor", "replay", stream, "--db", Path(folder, "db")]
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def quickest_replay(stream: Path, checkout: Path = CHECKOUT) -> tuple[float, float]:
    """Of three, after a few rows have had the kernels compiled."""
    replay_seconds(write_rows(stream.with_stem("few"), read_rows(TAIWAN)[:20]), checkout)
    return min(replay_seconds(stream, checkout) for _ in range(3))


def speed(folder: Path, beside: Path | None) -> Iterator[list[object]]:
    for name in "taiwan-rss", "mainland-rss", "us-rss":
        rows = read_rows(TAIWAN.with_stem(name))[: None if name == "us-rss" else TIMED_ITEMS]
        stream = write_rows(folder / "stream.jsonl", rows)
        ours, processors = quickest_replay(stream)
        others = [
            peers.quick_textclust_seconds(rows),
            *([quickest_replay(stream, beside)[0]] if beside else []),
        ]
        ratios = [f"{theirs:.1f} ({theirs / ours:.1f}x)" for theirs in others]
        yield [name, f"{len(rows):,}", f"{ours:.1f}", f"{processors:.1f}", *ratios]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=["quality", "speed"])
    parser.add_argument("--beside", type=Path, help="a checkout of another release, to time too")
    options = parser.parse_args()
    if options.part == "quality":
        quality()
        return
    with TemporaryDirectory() as folder:
        header = ["Stream", "Items", "Replay, s", "Processor, s", "TextClust, s"]
        header += [f"{options.beside.name}, s"] if options.beside else []
        print_table(header, speed(Path(folder), options.beside))


if __name__ == "__main__":
    main()
