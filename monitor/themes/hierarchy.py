"""The hierarchical methods that scipy and scikit-learn provide, and the choice of k from a hierarchy."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import squareform
from sklearn.cluster import Birch, BisectingKMeans
from sklearn.metrics import silhouette_score

from monitor.themes.arrays import Labels, Vectors, means, sample, squared_distances
from monitor.themes.kmeans import gather, refine

TREE_SAMPLE = 2_000
MOST_THEMES = 20
PARSIMONY = 0.25  # smoothing tightens every small group, so the bare silhouette keeps rising with k
NEARLY = 0.9
BIRCH_RADII = (0.4, 0.2, 0.05, 0.001)


def agglomerative(vectors: Vectors, k: int, seed: int) -> Labels:
    """Ward's method, which needs no seed."""
    return _cut(ward(_distances(vectors)), k)


def divisive(vectors: Vectors, k: int, seed: int) -> Labels:
    return BisectingKMeans(k, init="k-means++", n_init=3, random_state=seed).fit_predict(vectors)


def birch(vectors: Vectors, k: int, seed: int) -> Labels:
    for radius in BIRCH_RADII:
        subclusters = Birch(threshold=radius, n_clusters=None).fit_predict(vectors)
        if len(np.unique(subclusters)) >= min(3 * k, len(vectors)):
            break
    return gather(vectors, subclusters, k, seed)


def seeded_kmeans(vectors: Vectors, k: int, seed: int) -> Labels:
    """k-means from the centres of Ward's clusters in a sample."""
    some = tree_sample(vectors, k, seed)
    return refine(vectors, means(some, agglomerative(some, k, seed)))


def choose_k(vectors: Vectors, usual: int | None = None) -> int:
    """The cut of Ward's tree with the best silhouette. `usual` stands while it is nearly as good."""
    some = tree_sample(vectors, MOST_THEMES, seed=0)
    if len(some) < 3:
        return len(some)
    distances = _distances(some)
    tree, square = ward(distances), squareform(distances)
    scores = {}
    for most in range(2, min(MOST_THEMES, round(len(some) ** 0.5)) + 1):
        cut = _cut(tree, most)
        if (k := int(cut.max()) + 1) > 1:
            scores[k] = silhouette_score(square, cut, metric="precomputed") / k**PARSIMONY
    best = max(scores, key=scores.__getitem__, default=1)
    return usual if usual in scores and scores[usual] >= NEARLY * scores[best] else best


def tree_sample(vectors: Vectors, k: int, seed: int) -> Vectors:
    return vectors[sample(len(vectors), max(TREE_SAMPLE, 3 * k), np.random.default_rng(seed))]


def _distances(vectors: Vectors) -> np.ndarray:
    """Condensed, as `pdist` gives them, but several times sooner."""
    return np.sqrt(squareform(squared_distances(vectors, vectors), checks=False), dtype=np.float64)


def _cut(tree: np.ndarray, k: int) -> Labels:
    return fcluster(tree, k, "maxclust") - 1
