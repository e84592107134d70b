"""Every batch method behind one call.

>>> found = cluster(["Chip exports rise", "Chip exports fall", "Cup final tonight", "Cup final won"], k=2)
>>> found.labels.tolist()
[0, 0, 1, 1]
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from monitor.errors import MonitorError
from monitor.evaluation.structure import al, imbalance, silhouette
from monitor.themes import hierarchy, medoids
from monitor.themes.arrays import Labels, Vectors, members, nearest, renumbered
from monitor.themes.corpus import Corpus
from monitor.themes.cure import cure
from monitor.themes.grid import Grid
from monitor.themes.gstca import train_gstca
from monitor.themes.kmeans import gather, kmeans
from monitor.themes.maps import Map, grid_for
from monitor.themes.settings import MAX_SEED, MapSettings
from monitor.themes.som import Schedule, train_som
from monitor.topics.settings import Prior

QUADRATIC_LIMIT = 12_000
SCALES_INSTEAD = {"pam": "clara", "agglomerative": "birch"}

Partitioner = Callable[[Vectors, int, int], Labels]
Trainer = Callable[[Vectors, Grid, Schedule, int], list[Vectors]]
Method = Callable[[Corpus, int, MapSettings], tuple[Labels, Map | None]]


@dataclass(frozen=True)
class Clustering:
    corpus: Corpus
    labels: Labels  # each text's cluster, numbered from 0, the largest first
    map: Map | None

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    def structure(self) -> dict[str, Any]:
        """The metrics that need no labels. LWDI and AL are None without a map."""
        vectors = self.corpus.vectors
        distortion = self.map.lwdi_checkpoints(vectors) if self.map else None
        return {
            "clusters": self.count,
            "silhouette": silhouette(vectors, self.labels),
            "imbalance": imbalance(self.labels),
            "lwdi": distortion[-1] if distortion else None,
            "al": al(distortion) if distortion else None,
        }

    @cached_property
    def members(self) -> list[Labels]:
        """The texts of each cluster, by their place in the list, the most typical first."""
        return members(self.corpus.vectors, self.labels)

    @cached_property
    def keywords(self) -> list[list[str]]:
        """Of each cluster."""
        return [self.corpus.keywords.of(texts) for texts in self.members]


def cluster(
    texts: Iterable[str],
    method: str = "kmeans",
    k: int | None = None,
    seed: int = 0,
    map: MapSettings | None = None,
) -> Clustering:
    """Cluster texts in English or Chinese. To try several methods on the same texts, use `run`."""
    return run(method, Corpus(texts, k), seed, map)


def run(method: str, corpus: Corpus, seed: int = 0, map: MapSettings | None = None) -> Clustering:
    check(method, len(corpus))
    if not 0 <= seed <= MAX_SEED:
        raise MonitorError(f"The seed must be from 0 to {MAX_SEED}.")
    labels, drawn = METHODS[method](corpus, seed, map or MapSettings())
    return Clustering(corpus, renumbered(labels), drawn)


def check(method: str, texts: int) -> None:
    """Refuse what cannot be done, before any work."""
    if method not in METHODS:
        raise MonitorError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method in SCALES_INSTEAD and texts > QUADRATIC_LIMIT:
        raise MonitorError(
            f"{method} compares every pair of items, so it takes at most {QUADRATIC_LIMIT:,}, "
            f"not {texts:,}. Use {SCALES_INSTEAD[method]}, which scales."
        )


def _partition(split: Partitioner, corpus: Corpus, seed: int, _: MapSettings) -> tuple[Labels, None]:
    if corpus.k == 1:
        return np.zeros(len(corpus), np.intp), None
    return split(corpus.vectors, corpus.k, seed), None


def _map(train: Trainer, corpus: Corpus, seed: int, settings: MapSettings) -> tuple[Labels, Map]:
    grid = grid_for(corpus.asked_k or 1, settings)
    history = train(corpus.vectors, grid, Schedule(), seed)
    nodes = nearest(corpus.vectors, history[-1])
    return gather(corpus.vectors, nodes, corpus.k, seed), Map(grid, history, nodes)


def _sampler(prior: Prior, corpus: Corpus, seed: int, _: MapSettings) -> tuple[Labels, None]:
    """A sampler finds its own number of topics. Given a smaller k, whole topics are gathered into k."""
    from monitor.topics.batch import sample_partition  # its kernel takes a while to load

    topics = sample_partition(corpus.documents, prior, seed)
    return (gather(corpus.vectors, topics, corpus.k, seed) if corpus.asked_k else topics), None


METHODS: dict[str, Method] = {
    "gstca": partial(_map, train_gstca),
    "som": partial(_map, train_som),
    "kmeans": partial(_partition, kmeans),
    "kmeans-seeded": partial(_partition, hierarchy.seeded_kmeans),
    "pam": partial(_partition, medoids.pam),
    "clara": partial(_partition, medoids.clara),
    "agglomerative": partial(_partition, hierarchy.agglomerative),
    "divisive": partial(_partition, hierarchy.divisive),
    "birch": partial(_partition, hierarchy.birch),
    "cure": partial(_partition, cure),
    "dapyp": partial(_sampler, "dapyp"),
    "pyp": partial(_sampler, "pyp"),
    "dpm": partial(_sampler, "dpm"),
}
