"""The arrays that pass between the methods, and the few operations that they all need."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vectors = NDArray[np.float32]  # (items, dimensions)
Labels = NDArray[np.intp]  # (items,)

_BLOCK = 2**22  # distances held at once


def sample(n: int, size: int, rng: np.random.Generator) -> Labels:
    """Up to `size` of the numbers below `n`, in order."""
    return np.arange(n) if n <= size else np.sort(rng.choice(n, size, replace=False))


def squared_distances(these: Vectors, those: Vectors) -> Vectors:
    distances = these @ (-2 * those.T)
    distances += np.einsum("ij,ij->i", these, these)[:, None]
    distances += np.einsum("ij,ij->i", those, those)
    return np.maximum(distances, 0, out=distances)


def nearest(vectors: Vectors, centres: Vectors) -> Labels:
    half_norms = np.einsum("ij,ij->i", centres, centres) / 2
    blocks = np.array_split(vectors, 1 + len(vectors) * len(centres) // _BLOCK)
    return np.concatenate([(block @ centres.T - half_norms).argmax(axis=1) for block in blocks])


def means(vectors: Vectors, labels: Labels) -> Vectors:
    """The mean of each cluster; zeros for a number that no item has."""
    n = len(labels)
    shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
    return sparse.csc_array((shares, labels, np.arange(n + 1)), shape=(labels.max() + 1, n)) @ vectors


def squared_offsets(vectors: Vectors, centres: Vectors, labels: Labels) -> Vectors:
    """Each item's squared distance from its own centre."""
    offsets = centres[labels]
    offsets -= vectors
    return np.einsum("ij,ij->i", offsets, offsets)


def members(vectors: Vectors, labels: Labels, clusters: int = 0) -> list[Labels]:
    """The items of each cluster, the nearest to its mean first."""
    order = np.lexsort((squared_offsets(vectors, means(vectors, labels), labels), labels))
    return np.split(order, np.bincount(labels, minlength=clusters).cumsum()[:-1])


def renumbered(labels: Labels) -> Labels:
    """The same clusters, numbered from 0 without gaps, the largest first."""
    _, first, compact, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.lexsort((first, -sizes)).argsort()[compact]
