import math

from monitor.jit import entry, inner
from monitor.topics.kernel.counts import (
    cell_key,
    close_if_empty,
    count_terms,
    join,
    leave,
    open_topic,
    post,
    vectorise,
)
from monitor.topics.kernel.table import find
from monitor.topics.kernel.prior import uniform
from monitor.topics.kernel.seating import nearest_item, new_topic, record, reseat, weigh
from monitor.topics.kernel.state import ARRIVAL, NONE, Array, State
from monitor.topics.kernel.upkeep import try_merge, try_split


@inner
def _overlap(s: State, a: int, b: int) -> float:
    one, other = s.items[a], s.items[b]
    shared = 0.0
    for token in s.tokens[one.start : one.end]:
        for twin in s.tokens[other.start : other.end]:
            if token.term == twin.term:
                shared += min(token.weight, twin.weight)
    return shared / max(one.mass, other.mass)


@entry
def append(s: State, keys: Array, weights: Array, time: float, seen: float, outlet: int) -> None:
    tally = s.tally[0]
    item = s.items[tally.items]
    item.start, item.end = tally.tokens, tally.tokens + len(keys)
    item.time, item.seen, item.outlet = math.floor(time), seen, outlet
    for j in range(len(keys)):
        s.tokens[item.start + j].key = keys[j]
        s.tokens[item.start + j].weight = math.ceil(weights[j] * 64) / 64
    tally.items, tally.tokens = tally.items + 1, item.end


@inner
def _expire(s: State, row: int) -> None:
    tally, model = s.tally[0], s.model[0]
    while tally.live < row and (
        row - tally.live >= model.max_items or s.items[row].seen - s.items[tally.live].seen > model.window
    ):
        topic = s.items[tally.live].topic
        leave(s, tally.live)
        close_if_empty(s, topic)
        tally.live += 1


@entry
def arrive(s: State, arrival: int) -> int:
    tally, model = s.tally[0], s.model[0]
    tally.random = tally.seed * 0x2545F4914F6CDD1D + arrival
    tally.seatings = 0
    row = tally.items - 1
    _expire(s, row)
    count_terms(s, row)
    vectorise(s, row)
    chosen, kept_from, lead = weigh(s, row, tally.topics)
    nearest = nearest_item(s)
    if (
        nearest != NONE
        and s.items[nearest].topic == chosen
        and s.candidates[0].similarity > 0.4
        and _overlap(s, row, nearest) >= model.copy
    ):
        s.items[row].lag = row - nearest
        s.items[nearest].copies += 1
    else:
        post(s, row)
    join(s, row, new_topic(s) if chosen == NONE else chosen)
    record(s, row, ARRIVAL, NONE, lead, nearest, kept_from)
    if s.items[row].lag:
        return tally.seatings
    first = second = NONE
    for c in s.candidates[: tally.candidates]:
        if c.topic != chosen and c.similarity > model.rival and chosen != NONE:
            if first == NONE:
                first = c.nearest
            elif second == NONE:
                second = c.nearest
    for rival in (first, second):
        if rival != NONE and s.items[rival].topic != s.items[row].topic:
            try_merge(s, s.items[rival].topic, s.items[row].topic)
            reseat(s, rival)
    if nearest != NONE and chosen == NONE and model.reseat_nearest:
        reseat(s, nearest)
    voices = s.topics[s.items[row].topic].voices
    if voices >= 4 and uniform(s) * voices < model.split_rate:
        try_split(s, row)
    return tally.seatings


@entry
def sweep(s: State, first: int, arrival: int) -> int:
    tally = s.tally[0]
    tally.random = tally.seed * 0x2545F4914F6CDD1D - arrival
    tally.seatings = 0
    for row in range(max(first, tally.live), tally.items):
        reseat(s, row)
    return tally.seatings


@entry
def index(s: State, topic_ids: Array) -> None:
    tally = s.tally[0]
    for row in range(tally.settled):
        count_terms(s, row)
    for topic_id in topic_ids:
        open_topic(s, topic_id)
    for row in range(tally.items):
        if row >= tally.settled:
            count_terms(s, row)
        if row >= tally.live:
            item = s.items[row]
            vectorise(s, row)
            item.copies = 0
            if not item.lag:
                post(s, row)
            elif row >= item.lag:
                s.items[row - item.lag].copies += 1
            join(s, row, item.topic)


@entry
def topic_weights(s: State, row: int, out: Array) -> None:
    item = s.items[row]
    for j in range(len(out)):
        out[j] = s.cells[find(s.cells, cell_key(item.topic, s.tokens[item.start + j].term))].value
