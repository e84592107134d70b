"""Topics with and without a sentence model, through `monitor replay`. Needs the `semantic` extra.

    python -m benchmarks.semantic            the labelled sets
    python -m benchmarks.semantic --pushes   us-rss and mainland-rss together: each push, to be read

Each encodes about 25,000 items.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.replays import STORIES, mean_of, replay_scores, write_rows
from benchmarks.shared import SHARED, monitor, print_table, read_rows

RUNS = {"Without": (), "With --semantic": ("--semantic",)}
OVERLAP = "2026-04-07"  # from this day both streams run


def labelled_sets() -> None:
    bilingual = SHARED / "data" / "bilingual" / "zh-en.jsonl"
    crossing = {name: replay_scores(bilingual, *options) for name, options in RUNS.items()}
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


def pushes() -> None:
    streams = (SHARED / "data" / "streams" / f"{name}-rss.jsonl" for name in ("us", "mainland"))
    rows = {}
    for row in sorted((row for path in streams for row in read_rows(path)), key=lambda row: row["seen"]):
        if row["seen"] >= OVERLAP:
            rows.setdefault(row["id"], row)  # a few articles are in both
    for name, options in RUNS.items():
        with TemporaryDirectory() as folder:
            db, alerts = Path(folder, "db"), Path(folder, "alerts")
            monitor("replay", write_rows(Path(folder, "both.jsonl"), rows.values()), "--db", db, *options)
            alerts.write_text(monitor("export", "alerts", "--db", db), encoding="utf-8")
            pushed = (alert for alert in read_rows(alerts) if alert["push"])
            print_table(
                [name, "Topic", "Headline"], ([a["at"][5:16], a["topic"], a["title"]] for a in pushed)
            )


if __name__ == "__main__":
    pushes() if "--pushes" in sys.argv else labelled_sets()
