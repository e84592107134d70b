"""How well a clustering matches known classes."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from monitor.errors import MonitorError

SMALL_STORY = range(2, 11)


@dataclass(frozen=True)
class Agreement:
    nmi: float  # normalised by the arithmetic mean of the entropies
    f_measure: float  # each class's best F over the clusters, weighted by class size
    pair_error: float  # CE: pairs wrongly joined or missed, of all pairs
    pair_recall: float  # CR
    pair_precision: float  # CP
    bcubed_precision: float
    bcubed_recall: float
    bcubed_f1: float
    small_f1: float | None  # the mean best F of the classes of 2 to 10 items, if there are any


def agreement(labels: Sequence[Hashable], clusters: Sequence[Hashable]) -> Agreement:
    """Score `clusters` against `labels`, item by item. Items labelled None are left out."""
    joint = Counter(pair for pair in zip(labels, clusters, strict=True) if pair[0] is not None)
    if not joint:
        raise MonitorError("No item has a label, so there is nothing to score against.")
    n = joint.total()
    classes: Counter[Hashable] = Counter()
    found: Counter[Hashable] = Counter()
    for (label, cluster), count in joint.items():
        classes[label] += count
        found[cluster] += count

    best_f = dict.fromkeys(classes, 0.0)
    for (label, cluster), count in joint.items():
        best_f[label] = max(best_f[label], 2 * count / (classes[label] + found[cluster]))
    small = [best_f[label] for label, size in classes.items() if size in SMALL_STORY]

    precision = sum(count**2 / found[cluster] for (_, cluster), count in joint.items()) / n
    recall = sum(count**2 / classes[label] for (label, _), count in joint.items()) / n
    right, true, joined = (_pairs(sizes.values()) for sizes in (joint, classes, found))
    entropies = _entropy(classes.values(), n) + _entropy(found.values(), n)
    return Agreement(
        nmi=max(0.0, 2 * (1 - _entropy(joint.values(), n) / entropies)) if entropies else 1.0,
        f_measure=sum(best_f[label] * size for label, size in classes.items()) / n,
        pair_error=(true + joined - 2 * right) / max(1, _pairs([n])),
        pair_recall=right / true if true else 1.0,
        pair_precision=right / joined if joined else 1.0,
        bcubed_precision=precision,
        bcubed_recall=recall,
        bcubed_f1=2 * precision * recall / (precision + recall),
        small_f1=fmean(small) if small else None,
    )


def _pairs(sizes: Iterable[int]) -> int:
    return sum(math.comb(size, 2) for size in sizes)


def _entropy(sizes: Iterable[int], n: int) -> float:
    return -sum(size / n * math.log(size / n) for size in sizes)
