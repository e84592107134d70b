"""k-means, alone and as the step that gathers many small clusters into k."""

import numpy as np
from sklearn.cluster import KMeans

from monitor.themes.arrays import Labels, Vectors, means, nearest, sample

RESTARTS = 10
SEARCH_SAMPLE = 10_000


def kmeans(vectors: Vectors, k: int, seed: int) -> Labels:
    """The restarts compete on a sample, and the best of them is refined on everything."""
    some = vectors[sample(len(vectors), SEARCH_SAMPLE, np.random.default_rng(seed))]
    return refine(vectors, _search(some, k, seed, RESTARTS))


def refine(vectors: Vectors, centres: Vectors) -> Labels:
    return KMeans(len(centres), init=centres, n_init=1).fit_predict(vectors)


def gather(vectors: Vectors, parts: Labels, k: int, seed: int) -> Labels:
    """Join whole parts (map nodes, subclusters, topics) into at most k clusters."""
    _, parts, sizes = np.unique(parts, return_inverse=True, return_counts=True)
    if len(sizes) <= k:
        return parts
    centres = means(vectors, parts)
    return nearest(centres, _search(centres, k, seed, 3 * RESTARTS, sizes))[parts]


def _search(points: Vectors, k: int, seed: int, restarts: int, weights: Labels | None = None) -> Vectors:
    # Among hundreds of clusters, the luck of each evens out and restarts gain nothing.
    model = KMeans(k, n_init=max(1, min(restarts, 50 * restarts // k)), random_state=seed)
    return model.fit(points, sample_weight=weights).cluster_centers_
