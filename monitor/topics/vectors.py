"""The items' TF-IDF vectors, as they stand between two refreshes of the sampler.

A seated item's vector never changes in place, so these can be read while the sampler seats further items.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.jit import entry, inner
from monitor.topics.kernel.state import Records, State

LONGEST_HEADING = 128  # terms: more than its words and pairs


class _Arrays(NamedTuple):
    items: Records
    tokens: Records
    sums: NDArray[np.float32]  # by term; all zero between uses


class Vectors:
    """Of live rows only."""

    def __init__(self, state: State) -> None:
        self._arrays = by_reference(
            _Arrays(state.items, state.tokens, np.zeros(len(state.terms), np.float32))
        )
        self._starts, self._ends = state.items["start"], state.items["end"]
        self._values = state.tokens["value"]

    def values(self, row: int) -> list[float]:
        """One for each of its distinct terms, in their order. Their squares add up to 1."""
        return self._values[self._starts.item(row) : self._ends.item(row)].tolist()

    def weigh_headings(self, rows: Sequence[int], every: int) -> list[list[float]]:
        """For every so many of the rows, the weight of each term of its heading in the sum of them all."""
        weighed = len(rows[::every])
        weights, lengths = np.empty((weighed, LONGEST_HEADING), np.float32), np.empty(weighed, np.int64)
        _weigh_headings(self._arrays, np.array(rows), every, weights, lengths)
        return [weights[at, :length].tolist() for at, length in enumerate(lengths.tolist())]


@entry
def _weigh_headings(
    s: _Arrays, rows: NDArray[np.int64], every: int, weights: NDArray[np.float32], lengths: NDArray[np.int64]
) -> None:
    _add(s, rows, 1)
    for at in range(len(lengths)):
        item, length = s.items[rows[at * every]], 0
        while (
            length < min(LONGEST_HEADING, item.end - item.start) and s.tokens[item.start + length].in_heading
        ):
            weights[at, length] = s.sums[s.tokens[item.start + length].term]
            length += 1
        lengths[at] = length
    _add(s, rows, -1)


@inner
def _add(s: _Arrays, rows: NDArray[np.int64], sign: int) -> None:
    """A wire copy says nothing new."""
    for row in rows:
        if not s.items[row].lag:
            for token in s.tokens[s.items[row].start : s.items[row].end]:
                s.sums[token.term] += sign * token.value
