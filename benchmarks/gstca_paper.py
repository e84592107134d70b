"""The three tables of the GSTCA paper (Qin and Yuan, 2008), rerun on fudan5 with its settings.

550 articles are drawn, 350 to train and 200 to test, as 182 binary keyword features. The nodes are
gathered into five themes on the training articles, and the F-measure is taken on the test articles.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean, pstdev
from typing import NamedTuple

import numpy as np

from benchmarks.shared import SHARED, print_table, read_rows
from monitor.evaluation.agreement import agreement
from monitor.evaluation.structure import al, lwdi
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.themes.arrays import Vectors, nearest, renumbered
from monitor.themes.grid import Grid
from monitor.themes.gstca import CHROMOSOMES, train_gstca
from monitor.themes.kmeans import gather
from monitor.themes.maps import Map
from monitor.themes.methods import Trainer
from monitor.themes.som import Schedule, train_som

TRAIN, TEST, FEATURES, CLASSES = 350, 200, 182, 5
GRID = Grid(8, 8)
SEEDS = range(10)
TUNING_SEEDS = range(100, 105)
CONVERGED = 0.02  # the quantisation error stays this close to its last value
# The rate as a multiple of 0.3, and the paper's F-measure and steps for SOM and for GSTCA.
PAPER_SWEEP = {
    "1/6": (1 / 6, "0.55, 19,365", "0.70, 2,853"),
    "1/3": (1 / 3, "0.55, 10,981", "0.70, 2,819"),
    "1": (1, "0.55", "0.69, 2,630"),
    "2": (2, "0.13, 2,747", "0.33, 1,029"),
    "3": (3, "0.02, 607", "0.19, 520"),
}


class Outcome(NamedTuple):
    train_f: float
    test_f: float
    error: float
    al: float
    steps: int


@dataclass
class Articles:
    vectors: Vectors
    labels: list[str]

    def outcome(self, train: Trainer, schedule: Schedule, seed: int) -> Outcome:
        training = self.vectors[:TRAIN]
        history = train(training, GRID, schedule, seed)
        nodes = nearest(self.vectors, history[-1])
        trained = Map(GRID, history, nodes[:TRAIN])
        gathered = renumbered(gather(training, trained.nodes, CLASSES, seed))
        themes = trained.node_themes(training, gathered)[nodes].tolist()
        errors = np.array([lwdi(training, weights, np.eye(len(GRID))) for weights in history])
        unsettled = np.flatnonzero(abs(errors / errors[-1] - 1) > CONVERGED).max(initial=-1)
        return Outcome(
            agreement(self.labels[:TRAIN], themes[:TRAIN]).f_measure,
            agreement(self.labels[TRAIN:], themes[TRAIN:]).f_measure,
            float(errors[-1]),
            al(trained.lwdi_checkpoints(training)),
            (unsettled + 2) * schedule.steps // len(history),
        )

    def runs(self, train: Trainer, schedule: Schedule, seeds: range = SEEDS) -> list[Outcome]:
        return [self.outcome(train, schedule, seed) for seed in seeds]


def draw_articles() -> Articles:
    """The keywords are the training words with the most TF-IDF in all, chosen without labels."""
    rows, analyser = read_rows(SHARED / "data/themes/fudan5.jsonl"), Analyser(TextSettings())
    rows = [rows[i] for i in np.random.default_rng(0).permutation(len(rows))[: TRAIN + TEST]]
    texts = (analyser.words(f"{row['title']} {row['summary']}") for row in rows)
    documents = [Counter(term for term, _ in words if len(term) > 1 and term.isalpha()) for words in texts]
    spread = Counter(term for document in documents[:TRAIN] for term in document)
    weight: Counter[str] = Counter()
    for document in documents[:TRAIN]:
        for term, repeats in document.items():
            weight[term] += repeats / document.total() * math.log(TRAIN / spread[term])
    keywords = [term for term, _ in weight.most_common(FEATURES)]
    vectors = np.array([[term in document for term in keywords] for document in documents], np.float32)
    return Articles(vectors, [row["label"] for row in rows])


def tuned_schedule(articles: Articles) -> Schedule:
    """The SOM's best on the training articles, with seeds of its own."""
    options = product((0.1, 0.3, 0.6), (0.01, 0.1, 0.3), (0.2, 0.5, 1, 2))
    schedules = (Schedule(rate=rate, rate_left=left, last_radius=radius) for rate, left, radius in options)
    return max(
        schedules, key=lambda each: fmean(run.train_f for run in articles.runs(train_som, each, TUNING_SEEDS))
    )


def summary(values: list[float]) -> str:
    return f"{fmean(values):.3f} ± {pstdev(values):.3f}"


def span(values: list[float]) -> str:
    return f"{min(values):.3f} to {max(values):.3f}"


def main() -> None:
    articles, paper = draw_articles(), Schedule()
    tuned = tuned_schedule(articles)
    print(f"Tuned SOM: {tuned}\n")
    sweep = {
        name: [
            articles.runs(train, replace(paper, rate=paper.rate * factor))
            for train in (train_som, train_gstca)
        ]
        for name, (factor, *_) in PAPER_SWEEP.items()
    }
    contest = {
        "SOM": ("0.546", "0.042 to 0.071", sweep["1"][0]),
        "SOM, tuned": ("", "", articles.runs(train_som, tuned)),
        "SOM, as many steps as all the chromosomes": (
            *("", ""),
            articles.runs(train_som, replace(paper, steps=paper.steps * CHROMOSOMES)),
        ),
        "GSTCA": ("0.686", "0.019 to 0.034", sweep["1"][1]),
    }
    print_table(
        ["Table 1: F-measure", "Paper", "Here", "The ten runs"],
        (
            [name, f, summary([run.test_f for run in runs]), " ".join(f"{run.test_f:.2f}" for run in runs)]
            for name, (f, _, runs) in contest.items()
        ),
    )
    print_table(
        ["Table 2: rate times", "Paper's SOM (F, steps)", "Paper's GSTCA", "SOM here", "GSTCA here"],
        (
            [name, *PAPER_SWEEP[name][1:]]
            + [f"{fmean(r.test_f for r in runs):.2f}, {fmean(r.steps for r in runs):,.0f}" for runs in both]
            for name, both in sweep.items()
        ),
    )
    print_table(
        ["Table 3: AL", "Paper", "Here", "Quantisation error"],
        (
            [name, stated, span([run.al for run in runs]), summary([run.error for run in runs])]
            for name, (_, stated, runs) in contest.items()
        ),
    )


if __name__ == "__main__":
    main()
