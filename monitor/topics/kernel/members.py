"""Topics as lists of members and sums over them."""

import math

import numpy as np

from monitor.system.jit import inner
from monitor.system.table import delete, find
from monitor.topics.kernel.state import NONE, State


@inner
def _key(k: int, term: int) -> int:
    return (k + 1) << 32 | term


@inner
def cell_of(s: State, k: int, term: int) -> np.record:
    """A term's sums in topic `k`: zeros if no member uses it."""
    return s.cells[find(s.cells, _key(k, term))]


@inner
def dot(s: State, row: int, k: int) -> float:
    """An item's vector times the sum of a topic's."""
    total = 0.0
    for token in s.tokens[s.items[row].start : s.items[row].end]:
        total += token.value * cell_of(s, k, token.term).value
    return total


@inner
def likeness(s: State, row: int, k: int) -> float:
    """The cosine of an item and a topic."""
    return dot(s, row, k) / math.sqrt(s.topics[k].square)


@inner
def count(s: State, row: int, k: int, sign: int) -> None:
    """Add an item to a topic's sums, or with sign -1 take it out. A wire copy says nothing new."""
    item, topic = s.items[row], s.topics[k]
    if item.lag:
        return
    topic.originals += sign
    topic.chinese_sum += sign * item.chinese
    topic.time_sum += sign * item.time
    topic.began_sum += sign * item.began
    topic.breaking += sign * item.breaking
    topic.onset_sum += sign * item.breaking * item.began
    topic.mass += sign * item.mass
    for j in range(s.meanings.shape[1]):
        s.topic_meanings[k, j] += sign * s.meanings[row, j]
    for token in s.tokens[item.start : item.end]:
        at = find(s.cells, _key(k, token.term))
        cell = s.cells[at]
        topic.square += token.value * (2.0 * sign * cell.value + token.value)
        cell.key = _key(k, token.term)
        cell.weight += sign * token.weight
        cell.value += sign * token.value
        if cell.weight == 0:
            emptied = s.cells[delete(s.cells, at)]
            emptied.weight = emptied.value = 0


@inner
def shift(s: State, row: int, k: int) -> None:
    """Move an item on trial: the sums change, the lists of members do not."""
    if s.items[row].topic != k:
        count(s, row, s.items[row].topic, -1)
        count(s, row, k, 1)
        s.items[row].topic = k


@inner
def link(s: State, row: int, k: int) -> None:
    """Enter an item in a topic's list, which runs from newest to oldest."""
    item, topic = s.items[row], s.topics[k]
    newer, older = NONE, topic.newest
    while older > row:
        newer, older = older, s.items[older].older
    item.topic, item.newer, item.older = k, newer, older
    if older != NONE:
        s.items[older].newer = row
    if newer == NONE:
        topic.newest = row
    else:
        s.items[newer].older = row


@inner
def unlink(s: State, row: int) -> None:
    item = s.items[row]
    if item.older != NONE:
        s.items[item.older].newer = item.newer
    if item.newer == NONE:
        s.topics[item.topic].newest = item.older
    else:
        s.items[item.newer].older = item.older
    close_if_empty(s, item.topic)


@inner
def open_topic(s: State, topic_id: int) -> int:
    tally = s.tally[0]
    k = tally.free
    tally.free = s.topics[k].next_free
    s.topics[k].id, s.topics[k].newest, s.topics[k].held = topic_id, NONE, False
    tally.topics += 1
    tally.topic_rows = max(tally.topic_rows, k + 1)
    return k


@inner
def new_id(s: State) -> int:
    s.tally[0].next_id += 1
    return s.tally[0].next_id - 1


@inner
def close_if_empty(s: State, k: int) -> None:
    tally = s.tally[0]
    if s.topics[k].newest == NONE:
        s.topics[k].next_free, tally.free = tally.free, k
        tally.topics -= 1
