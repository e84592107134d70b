"""The kernel's entry points."""

import math

import numpy as np
from numpy.typing import NDArray

from monitor.system.jit import entry, inner
from monitor.system.table import Bytes
from monitor.topics.kernel.documents import count_terms, discount_repeats, store_tokens, vectorise
from monitor.topics.kernel.meaning import centre
from monitor.topics.kernel.members import count, open_topic, unlink
from monitor.topics.kernel.random_numbers import reseed, uniform
from monitor.topics.kernel.seating import enter, reseat, seat
from monitor.topics.kernel.state import NONE, PLACEMENTS_A_CALL, Records, State
from monitor.topics.kernel.turns import try_turn
from monitor.topics.kernel.upkeep import try_merge, try_split

RIVAL_SIMILARITY = 0.08
SMALLEST_SPLIT = 4


@entry
def append(s: State, newcomers: Records, text: Bytes, roles: Bytes) -> None:
    """Store items in the next rows, without seating them."""
    for new in newcomers:
        _store(s, new, text, roles)
        text, roles = text[new.text_length :], roles[new.roles_length :]


@entry
def arrive(
    s: State, newcomers: Records, text: Bytes, roles: Bytes, arrival: int, lives: NDArray[np.int64]
) -> int:
    """Store and seat items in turn, each with the live window beginning at its row of `lives`.

    Returns how many, which is at least one.
    """
    s.tally[0].placements = s.tally[0].examples = seated = 0
    while seated < len(newcomers) and s.tally[0].placements <= PLACEMENTS_A_CALL:
        new = newcomers[seated]
        _store(s, new, text, roles)
        text, roles = text[new.text_length :], roles[new.roles_length :]
        _seat_last(s, arrival + seated, lives[seated])
        seated += 1
    return seated


@inner
def _store(s: State, new: np.record, text: Bytes, roles: Bytes) -> None:
    row = s.tally[0].items
    s.tally[0].items += 1
    item = s.items[row]
    item.time, item.publisher = math.floor(new.time), new.publisher
    item.chinese, item.figures = new.chinese, new.figures
    store_tokens(s, row, text[: new.text_length], roles[: new.roles_length], new.in_title)


@inner
def _seat_last(s: State, arrival: int, live: int) -> None:
    """Retire the rows before `live`, seat the last row and tidy up."""
    tally = s.tally[0]
    row = tally.items - 1
    for old in range(tally.live, live):
        count(s, old, s.items[old].topic, -1)
        unlink(s, old)
    tally.live = live
    reseed(s, arrival)
    count_terms(s, row)
    vectorise(s, row)
    centre(s, row)
    seat(s, row)
    if not (s.model[0].multinomial or s.items[row].lag):
        _tidy_around(s, row)
    for _ in range(s.model[0].sweeps):  # anywhere in the window, but mostly recent items
        reseat(s, row - int((row + 1 - live) * uniform(s) ** 2))


@inner
def _tidy_around(s: State, row: int) -> None:
    """A new item changes its own topic, and may show that one of the runners-up belongs with it."""
    item = s.items[row]
    if s.topics[item.topic].originals == 1:
        return
    first = second = NONE
    for candidate in s.candidates[: s.tally[0].candidates]:
        if candidate.topic != item.topic and candidate.similarity > RIVAL_SIMILARITY and second == NONE:
            first, second = (candidate.nearest, NONE) if first == NONE else (first, candidate.nearest)
    try_turn(s, row)
    for rival in (first, second):
        if rival != NONE and s.items[rival].topic != item.topic:
            try_merge(s, rival, row)
            reseat(s, rival)
    # A split costs time in proportion to the topic's size, so it is tried that much less often.
    originals = s.topics[item.topic].originals
    if originals >= SMALLEST_SPLIT and uniform(s) * originals < s.model[0].splits:
        try_split(s, row)


@entry
def sweep(s: State, number: int) -> None:
    """Re-seat every live item once, keeping no record."""
    reseed(s, -number)
    for row in range(s.tally[0].live, s.tally[0].items):
        s.tally[0].placements = 0
        reseat(s, row)


@entry
def rebuild(s: State, topic_ids: NDArray[np.int64]) -> None:
    """Derive everything from the stored items. A live item's `topic` is an index into `topic_ids`."""
    tally = s.tally[0]
    for topic_id in topic_ids:
        open_topic(s, topic_id)
    for row in range(tally.settled):
        count_terms(s, row)
        discount_repeats(s, row)
    for row in range(tally.items):
        if row >= tally.settled:
            count_terms(s, row)
        if row >= tally.live:
            s.items[row].copies = 0
            vectorise(s, row)
            centre(s, row)
            enter(s, row, s.items[row].topic)
        if row >= tally.settled:
            discount_repeats(s, row)
