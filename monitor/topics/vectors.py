"""The items' TF-IDF vectors, as they stand between two refreshes of the sampler.

A seated item's vector never changes in place, so these can be read while the sampler seats further items.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.jit import entry, inner
from monitor.topics.kernel.state import Records, State


class _Arrays(NamedTuple):
    items: Records
    tokens: Records
    # Working space. What is never touched takes no memory.
    sums: NDArray[np.float32]  # by term; all zero between uses
    rows: NDArray[np.int64]
    weights: NDArray[np.float32]  # of one heading after another
    ends: NDArray[np.int64]  # of each heading in those, after a 0


class TermVectors:
    """Of live rows only."""

    def __init__(self, state: State) -> None:
        items, tokens = state.items, state.tokens
        sums, weights = np.zeros(len(state.terms), np.float32), np.empty(len(tokens) + 1, np.float32)
        rows, ends = np.empty(len(items), np.int64), np.zeros(len(items) + 1, np.int64)
        self._arrays = by_reference(_Arrays(items, tokens, sums, rows, weights, ends))
        self._starts, self._ends = state.items["start"], state.items["end"]
        self._values = state.tokens["value"]

    def values(self, row: int) -> list[float]:
        """One for each of its distinct terms, in their order. Their squares add up to 1."""
        return self._values[self._starts.item(row) : self._ends.item(row)].tolist()

    def weigh_headings(self, rows: Sequence[int], every: int) -> list[list[float]]:
        """For every so many of the rows, the weight of each term of its heading in the sum of them all."""
        s = self._arrays
        s.rows[: len(rows)] = rows
        ends = s.ends[: _weigh_headings(s, len(rows), every) + 1].tolist()
        weights = s.weights[: ends[-1]].tolist()
        return [weights[start:end] for start, end in pairwise(ends)]


@entry
def _weigh_headings(s: _Arrays, count: int, every: int) -> int:
    """Of the first `count` of `s.rows`. Returns how many it weighed."""
    rows, weighed, end = s.rows[:count], 0, 0
    _add(s, rows, 1)
    for at in range(0, count, every):
        for token in s.tokens[s.items[rows[at]].start : s.items[rows[at]].end]:
            s.weights[end] = s.sums[token.term]
            end += token.in_heading
        weighed += 1
        s.ends[weighed] = end
    _add(s, rows, -1)
    return weighed


@inner
def _add(s: _Arrays, rows: NDArray[np.int64], sign: int) -> None:
    """A wire copy says nothing new."""
    for row in rows:
        if not s.items[row].lag:
            for token in s.tokens[s.items[row].start : s.items[row].end]:
                s.sums[token.term] += sign * token.value
