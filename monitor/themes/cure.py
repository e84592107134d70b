"""CURE (Guha, Rastogi and Shim, 1998): merging clusters by their nearest scattered representatives."""

import numpy as np

from monitor.themes.arrays import Labels, Vectors, nearest, squared_distances
from monitor.themes.hierarchy import tree_sample

REPRESENTATIVES = 10
SHRINK = 0.8  # the share of the way that representatives move toward their cluster's mean
OUTLIER_SHARE = 0.5  # of the mean size of a cluster


def cure(vectors: Vectors, k: int, seed: int) -> Labels:
    clusters = _Clusters(tree_sample(vectors, k, seed))
    # Outliers merge last and would end as clusters of their own, so they are dropped on the way.
    for count in (len(clusters.members) // 3, 3 * k, 2 * k):
        if count > k:
            clusters.merge_down_to(count)
            clusters.drop_outliers(keep=k)
    clusters.merge_down_to(k)
    points, owners = clusters.representatives()
    return owners[nearest(vectors, points)]


class _Clusters:
    """A cluster has the number of one of its points, and keeps its representatives in its points' rows."""

    def __init__(self, points: Vectors) -> None:
        self.members = {i: [i] for i in range(len(points))}
        self._points = points
        self._shrunk = points.copy()
        self._owner = np.arange(len(points))  # of the representative in each row; -1 for none
        self._gaps = squared_distances(points, points)
        np.fill_diagonal(self._gaps, np.inf)
        self._closest = self._gaps.argmin(axis=1)

    def representatives(self) -> tuple[Vectors, Labels]:
        used = self._owner >= 0
        return self._shrunk[used], self._owner[used]

    def merge_down_to(self, count: int) -> None:
        everyone = np.arange(len(self._points))
        while len(self.members) > count:
            kept = int(self._gaps[everyone, self._closest].argmin())
            gone = int(self._closest[kept])
            self.members[kept] += self._remove(gone)
            self._represent(kept)
            self._find_closest([kept, gone])

    def drop_outliers(self, keep: int) -> None:
        sizes = {cluster: len(points) for cluster, points in self.members.items()}
        least = OUTLIER_SHARE * sum(sizes.values()) / len(sizes)
        outliers = [c for c in sorted(sizes, key=sizes.__getitem__)[:-keep] if sizes[c] < least]
        for cluster in outliers:
            self._remove(cluster)
        self._find_closest(outliers)

    def _remove(self, cluster: int) -> list[int]:
        self._gaps[cluster] = self._gaps[:, cluster] = np.inf
        self._owner[self.members[cluster]] = -1
        return self.members.pop(cluster)

    def _represent(self, cluster: int) -> None:
        rows = self.members[cluster]
        points = self._points[rows]
        mean = points.mean(axis=0, keepdims=True)
        chosen = _scattered(points, mean)
        chosen += SHRINK * (mean - chosen)
        # Back to unit length: a loose cluster's mean lies near the origin, which is close to everything.
        chosen /= np.linalg.norm(chosen, axis=1, keepdims=True).clip(1e-9)
        self._owner[rows] = -1
        others, owners = self.representatives()
        gaps = np.full(len(self._points), np.inf, np.float32)
        np.minimum.at(gaps, owners, squared_distances(chosen, others).min(axis=0))
        self._gaps[cluster] = self._gaps[:, cluster] = gaps
        self._shrunk[rows[: len(chosen)]] = chosen
        self._owner[rows[: len(chosen)]] = cluster

    def _find_closest(self, changed: list[int]) -> None:
        """The closest pair stays known, because the newer of its two clusters points at the other."""
        stale = np.isin(self._closest, changed) & np.isin(np.arange(len(self._points)), list(self.members))
        stale[changed] = True
        self._closest[stale] = self._gaps[stale].argmin(axis=1)


def _scattered(points: Vectors, mean: Vectors) -> Vectors:
    """The point farthest from the mean, then each time the one farthest from those already chosen."""
    if len(points) <= REPRESENTATIVES:
        return points.copy()
    chosen = [squared_distances(points, mean).argmax()]
    while len(chosen) < REPRESENTATIVES:
        chosen.append(squared_distances(points, points[chosen]).min(axis=1).argmax())
    return points[chosen]
