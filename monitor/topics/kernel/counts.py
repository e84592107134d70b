"""The sampler's counts."""

import math

from monitor.jit import inner
from monitor.topics.kernel.state import NONE, Array, State
from monitor.topics.kernel.table import delete, find

GRID = 1024.0


@inner
def count_terms(s: State, row: int) -> None:
    """Add an item to the stream's own frequencies."""
    tally, item = s.tally[0], s.items[row]
    for token in s.tokens[item.start : item.end]:
        token.item, token.term = row, find(s.terms, token.key)
        term = s.terms[token.term]
        if term.key == 0:
            term.key, term.newest = token.key, NONE
            tally.terms += 1
        term.items += 1
    tally.counted += 1
    tally.length += item.end - item.start


@inner
def vectorise(s: State, row: int) -> None:
    """Give a counted item its unit TF-IDF vector."""
    tally, model, item = s.tally[0], s.model[0], s.items[row]
    square = 0.0
    for token in s.tokens[item.start : item.end]:
        rarity = math.log((tally.counted + model.idf_n) / (s.terms[token.term].items + model.idf_df))
        token.value = token.weight * max(rarity, 0.01) ** model.idf_power
        if s.terms[token.term].items == 1:
            token.value *= model.hapax
        square += token.value**2
    item.mass = item.square = 0.0
    for token in s.tokens[item.start : item.end]:
        token.value = math.ceil(token.value / math.sqrt(square + model.pivot) * GRID) / GRID
        item.mass += token.weight
        item.square += token.value**2


@inner
def post(s: State, row: int) -> None:
    """Enter an item in the inverted index."""
    for j in range(s.items[row].start, s.items[row].end):
        term = s.terms[s.tokens[j].term]
        s.tokens[j].older = term.newest
        term.newest = j


@inner
def cell_key(topic: int, term: int) -> int:
    return (topic + 1) << 32 | term


@inner
def open_topic(s: State, topic_id: int) -> int:
    tally = s.tally[0]
    row = tally.free
    topic = s.topics[row]
    tally.free = topic.newest
    topic.id, topic.newest = topic_id, NONE
    tally.topics += 1
    return row


@inner
def close_if_empty(s: State, row: int) -> None:
    tally = s.tally[0]
    if s.topics[row].size == 0:
        s.topics[row].newest = tally.free
        tally.free = row
        tally.topics -= 1


@inner
def _add(s: State, row: int, k: int, sign: int) -> None:
    item, topic = s.items[row], s.topics[k]
    topic.size += sign
    if item.lag:
        return
    topic.voices += sign
    topic.time_sum += sign * item.time
    topic.mass += sign * item.mass
    topic.own_square += sign * item.square
    for token in s.tokens[item.start : item.end]:
        key = cell_key(k, token.term)
        at = find(s.cells, key)
        cell = s.cells[at]
        topic.square += token.value * (2.0 * sign * cell.value + token.value)
        cell.key = key
        cell.weight += sign * token.weight
        cell.value += sign * token.value
        if cell.weight == 0:
            delete(s.cells, at)


@inner
def join(s: State, row: int, k: int) -> None:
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
    _add(s, row, k, 1)


@inner
def leave(s: State, row: int) -> None:
    item = s.items[row]
    if item.older != NONE:
        s.items[item.older].newer = item.newer
    if item.newer == NONE:
        s.topics[item.topic].newest = item.older
    else:
        s.items[item.newer].older = item.older
    _add(s, row, item.topic, -1)
    item.topic = NONE


@inner
def dot(s: State, row: int, k: int) -> float:
    """An item's vector times the sum of a topic's."""
    total = 0.0
    for token in s.tokens[s.items[row].start : s.items[row].end]:
        total += token.value * s.cells[find(s.cells, cell_key(k, token.term))].value
    return total
