"""The two experiments of Zhong and Huang (2017), DPM beside DAPYP, at the paper's alpha = beta = 1."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

import numpy as np

from benchmarks.shared import SHARED, print_table, read_rows
from monitor.evaluation.agreement import agreement
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms
from monitor.topics.batch import chain
from monitor.topics.model import Model, model_for
from monitor.topics.settings import TopicSettings

MINORITY = 10
MAJORITIES = (50, 200, 1000, 3000)
LENGTHS = (10, 30)  # the paper gives no document length
SWEEPS = 150  # where the paper saw K settle
RUNS = 4
REUTERS_SWEEPS = 20  # long documents hardly move after the first
TRIPLES = 10
PAPER_NMI = {100: "0.77, 0.98", 50: "not stated", 10: "0.36, 0.63"}
DAPYP = model_for(TopicSettings("dapyp", "multinomial"))
MODELS = {
    "DPM": model_for(TopicSettings("dpm", "multinomial")),
    "DAPYP": DAPYP._replace(margin=0.0),
    "DAPYP, margin of 3 nats": DAPYP,
}


def partition(documents: Sequence[Terms], model: Model, seed: int, sweeps: int) -> np.ndarray:
    return next(islice(chain(documents, model, seed), sweeps - 1, None))


def synthetic(majority: int, length: int) -> list[object]:
    """For each sampler: the minority documents outside the majority's clusters, the clusters, and NMI."""
    figures = defaultdict(list)
    for seed in range(RUNS):
        random = np.random.default_rng(seed)
        classes = random.dirichlet(np.ones(10), 2)
        labels = random.permutation([0] * majority + [1] * MINORITY)
        documents = [Terms([], list(map(str, random.choice(10, length, p=classes[c]))), []) for c in labels]
        for name, model in MODELS.items():
            topics = partition(documents, model, seed, SWEEPS)
            found = sum(labels[topics == topic].mean() > 0.5 for topic in topics[labels == 1])
            figures[name].append((found, len(set(topics)), agreement(labels, topics).nmi))
    means = (np.mean(runs, axis=0) for runs in figures.values())
    return [f"10:{majority}", *(f"{found:.1f} / {k:.1f} / {nmi:.2f}" for found, k, nmi in means)]


def reuters() -> Iterator[list[object]]:
    analyser, authors = Analyser(TextSettings()), defaultdict(list)
    for row in read_rows(SHARED / "data" / "themes" / "reuters-c50.jsonl"):
        authors[row["label"]].append(row["summary"])
    for middle in PAPER_NMI:
        scores = defaultdict(list)
        for seed in range(TRIPLES):
            random = np.random.default_rng(seed)
            triple = random.choice(sorted(authors), 3, replace=False)
            texts = [
                (a, text) for a, n in zip(triple, (100, middle, 100), strict=True) for text in authors[a][:n]
            ]
            texts = [texts[at] for at in random.permutation(len(texts))]
            documents = [Terms([], [term for term, _ in analyser.words(text)], []) for _, text in texts]
            for name, model in MODELS.items():
                topics = partition(documents, model, seed, REUTERS_SWEEPS)
                scores[name].append(agreement([author for author, _ in texts], topics).nmi)
        ours = (f"{fmean(nmi):.2f} ± {np.std(nmi):.2f}" for nmi in scores.values())
        yield [f"100:{middle}:100", *ours, PAPER_NMI[middle]]


if __name__ == "__main__":
    for words in LENGTHS:
        header = [f"{words} words: found of 10 / clusters / NMI", *MODELS]
        print_table(header, [synthetic(size, words) for size in MAJORITIES])
    print_table(["Reuter_50_50, NMI", *MODELS, "The paper's DPM, DAPYP"], reuters())
