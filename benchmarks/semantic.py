"""Topics with and without a sentence model. Needs the `semantic` extra.

    python -m benchmarks.semantic            replays of the labelled sets

The others use us-rss and mainland-rss together. The first three print lists, to be read.

    python -m benchmarks.semantic --joins    a sample of the topics and stories that hold both languages
    python -m benchmarks.semantic --pushes   each push
    python -m benchmarks.semantic --even     the same with half of the English outlets and a larger budget
    python -m benchmarks.semantic --cost     the sampler's CPU time as its window grows

Each encodes about 25,000 items.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fit.bilingual import real_stream
from benchmarks.replays import (
    BILINGUAL,
    STORIES,
    both_languages,
    mean_of,
    replay_scores,
    replayed,
    write_rows,
)
from benchmarks.shared import print_table, read_rows
from monitor.semantic.encoder import Encoder
from monitor.semantic.prepare import DEFAULT
from monitor.text.script import language
from monitor.topics.model import Model
from monitor.topics.sampler import Sampler

Rows = list[dict[str, Any]]

RUNS = {"Without": (), "With --semantic": ("--semantic",)}
SAMPLE = 40
EVEN_BUDGET = 30
COST_STEP = 4000  # items


def labelled_sets() -> None:
    crossing = {name: replay_scores(BILINGUAL, *options) for name, options in RUNS.items()}
    print_table(
        ["zh-en", "cross_f1", "Precision"],
        ([n, s["cross_f1"], s["cross_precision"]] for n, s in crossing.items()),
    )
    stories = {
        name: [replay_scores(stream, *options) for stream in STORIES] for name, options in RUNS.items()
    }
    print_table(
        ["B-cubed F1", *(stream.stem for stream in STORIES), "Mean"],
        ([name, *(s["bcubed_f1"] for s in [*scores, mean_of(scores)])] for name, scores in stories.items()),
    )


def replay(rows: Rows, *options: str, config: str = "") -> list[Rows]:
    """The items and the alerts."""
    with (
        TemporaryDirectory() as folder,
        replayed(write_rows(Path(folder, "both.jsonl"), rows), *options, config=config) as exports,
    ):
        return list(map(read_rows, exports))


def joins() -> None:
    items, _ = replay(both_languages(), "--semantic")
    for kind in "topic", "story":
        groups: defaultdict[int, dict[str, Rows]] = defaultdict(lambda: {"zh": [], "en": []})
        for item in items:
            groups[item[kind]][item["language"]].append(item)
        mixed = [list(halves.values()) for key, halves in groups.items() if key and all(halves.values())]
        print_table(
            [f"Of {len(mixed)} by {kind}", "The first of its largest topic, in each language", ""],
            (
                [" + ".join(str(len(half)) for half in halves), *map(_typical_title, halves)]
                for halves in random.Random(0).sample(mixed, min(SAMPLE, len(mixed)))
            ),
        )


def _typical_title(items: Rows) -> str:
    sizes = Counter(item["topic"] for item in items)
    return max(items, key=lambda item: sizes[item["topic"]])["title"]


def pushes(rows: Rows, config: str = "") -> None:
    for name, options in RUNS.items():
        pushed = [alert for alert in replay(rows, *options, config=config)[1] if alert["push"]]
        chinese = sum(language(alert["title"]) == "zh" for alert in pushed)
        print_table(
            [f"{name}: {len(pushed)}, {chinese} in Chinese", "Topic", "Headline"],
            ([alert["at"][5:16], alert["topic"], alert["title"]] for alert in pushed),
        )


def even_pushes() -> None:
    """Beside all the English outlets, the Chinese ones seldom earn a push."""
    rows = both_languages()
    english = Counter(row["source"] for row in rows if language(row["title"]) == "en")
    dropped = {source for source, count in english.most_common()[::2] if count > len(rows) / 100}
    pushes([row for row in rows if row["source"] not in dropped], f"alerts: {{daily_budget: {EVEN_BUDGET}}}")


def cost() -> None:
    stream = real_stream(Encoder(DEFAULT))
    Sampler(Model(), 0, stream.centres).add(stream.documents[0], 0)  # compiles
    sampler, started, rows = Sampler(Model(), 0, stream.centres), time.process_time(), []
    for number, document in enumerate(stream.documents, 1):
        sampler.add(document, number)
        if sampler.refresh_due:
            sampler.refresh()
        if number % COST_STEP == 0 or number == len(stream.documents):
            spent, started = time.process_time() - started, time.process_time()
            rows.append([number, round(spent / (number % COST_STEP or COST_STEP) * 1e6)])
    print_table(["Items in the window", "CPU microseconds an item, without encoding"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = {"joins": joins, "pushes": lambda: pushes(both_languages()), "even": even_pushes, "cost": cost}
    choice = parser.add_mutually_exclusive_group()
    for name, job in jobs.items():
        choice.add_argument(f"--{name}", dest="job", action="store_const", const=job)
    (parser.parse_args().job or labelled_sets)()


if __name__ == "__main__":
    main()
