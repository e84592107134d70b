"""The sampler's arrays. Items and topics are named by their row, and NONE is no row."""

from typing import Any, NamedTuple

import numpy as np

NONE = -1
ARRIVAL, SWEEP, MERGE, SPLIT = range(4)
REASONS = ("arrival", "sweep", "merge", "split")
MAX_CANDIDATES = 16

Array = Any  # numpy's types cannot describe record fields


def _record(integers: str, floats: str = "") -> np.dtype:
    fields = [(name, "i8") for name in integers.split()] + [(name, "f8") for name in floats.split()]
    return np.dtype(fields)


ITEM = _record("start end topic newer older lag copies outlet chinese", "time seen mass square")
TOKEN = np.dtype(
    [("key", "i8"), ("term", "i4"), ("item", "i4"), ("older", "i4"), ("weight", "f4"), ("value", "f4")],
    align=True,
)
TERM = np.dtype([("key", "i8"), ("items", "i4"), ("newest", "i4")])
CELL = np.dtype([("key", "i8"), ("weight", "f4"), ("value", "f4")])
TOPIC = _record("id size voices newest chinese", "mass square own_square time_sum")
CANDIDATE = _record("topic nearest", "similarity evidence weight")
SEATING = _record("item reason origin topic nearest kept_from", "evidence")
TALLY = _record(
    "items live settled tokens terms counted topics free next_id seatings candidates seed random", "length"
)


class State(NamedTuple):
    model: Array
    tally: Array
    items: Array
    tokens: Array
    terms: Array
    cells: Array
    topics: Array
    candidates: Array
    seatings: Array
    similarity: Array
    touched: Array
