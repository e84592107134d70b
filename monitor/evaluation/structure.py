"""Judging clusters and maps without labels."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import silhouette_score

SILHOUETTE_SAMPLE = 3_000


def silhouette(vectors: np.ndarray, clusters: np.ndarray) -> float | None:
    """By cosine distance, on a fixed sample. None for one cluster, and for a cluster an item."""
    some = np.random.default_rng(0).permutation(len(vectors))[:SILHOUETTE_SAMPLE]
    if not 1 < len(np.unique(clusters[some])) < len(some):
        return None
    return float(silhouette_score(vectors[some], clusters[some], metric="cosine"))


def imbalance(clusters: np.ndarray) -> float:
    """The size of the largest cluster over that of the smallest."""
    sizes = np.unique(clusters, return_counts=True)[1]
    return float(sizes.max() / sizes.min())


def lwdi(vectors: np.ndarray, weights: np.ndarray, neighbourhood: np.ndarray) -> float:
    """The locally weighted distortion index of a map.

    It is the mean, over `vectors`, of the distances to the nodes' `weights`, each weighted by the
    `neighbourhood` (nodes, nodes) of the nearest node.
    """
    squares = (vectors**2).sum(axis=1)[:, None] - 2 * vectors @ weights.T + (weights**2).sum(axis=1)
    distances = np.sqrt(np.maximum(squares, 0))
    return float((neighbourhood[distances.argmin(axis=1)] * distances).sum() / len(vectors))


def al(checkpoints: Sequence[float]) -> float:
    """The mean absolute change of LWDI from one checkpoint to the next: lower is steadier."""
    return float(np.abs(np.diff(checkpoints)).mean())
