import math

from monitor.jit import inner
from monitor.topics.kernel.counts import close_if_empty, dot, join, leave, open_topic
from monitor.topics.kernel.likelihood import time_cost
from monitor.topics.kernel.prior import new_topic_score
from monitor.topics.kernel.seating import bring_copies, record
from monitor.topics.kernel.state import MERGE, NONE, SPLIT, State


@inner
def affinity(s: State, a: int, b: int) -> float:
    model = s.model[0]
    if s.topics[a].voices > s.topics[b].voices:
        a, b = b, a
    small, big = s.topics[a], s.topics[b]
    total, n, at = 0.0, 0, small.newest
    while at != NONE and n < 24:
        if not s.items[at].lag:
            total += dot(s, at, b)
            n += 1
        at = s.items[at].older
    cross = total / n / big.voices
    cosine = cross * small.voices * big.voices / math.sqrt(small.square * big.square)
    return (
        model.m_cos * math.log(cosine + 1e-3)
        + model.m_cross * math.log(cross + 1e-4)
        + model.m_small * math.log(small.voices)
        + model.m_big * math.log(big.voices)
        - model.m_time * time_cost(s, small.time_sum / small.voices - big.time_sum / big.voices)
        - model.m_crowd * math.log((model.theta + model.discount * s.tally[0].topics) / 100)
        + model.m_bias
    )


@inner
def try_merge(s: State, a: int, b: int) -> None:
    if min(s.topics[a].voices, s.topics[b].voices) < 2:
        return
    lead = affinity(s, a, b)
    if lead <= 0:
        return
    survivor, merged = (a, b) if s.topics[a].id < s.topics[b].id else (b, a)
    while s.topics[merged].size:
        row = s.topics[merged].newest
        leave(s, row)
        join(s, row, survivor)
        record(s, row, MERGE, merged, lead, NONE, NONE)
    close_if_empty(s, merged)


@inner
def _cosine(s: State, row: int, k: int) -> float:
    return dot(s, row, k) / math.sqrt(s.topics[k].square + 1e-9)


@inner
def try_split(s: State, seed: int) -> None:
    k = s.items[seed].topic
    n, at = 0, s.topics[k].newest
    far, least = NONE, 1e9
    while at != NONE:
        if not s.items[at].lag:
            s.touched[n] = at
            n += 1
        at = s.items[at].older
    part = open_topic(s, 0)
    leave(s, seed)
    join(s, seed, part)
    for row in s.touched[:n]:
        if row != seed:
            x = dot(s, row, part) - (dot(s, row, k) - s.items[row].square) / max(n - 2, 1)
            s.similarity[row] = x
    for row in s.touched[:n]:
        if s.similarity[row] > 0 and s.topics[k].voices > 1:
            leave(s, row)
            join(s, row, part)
        s.similarity[row] = 0
    for _ in range(2):
        for row in s.touched[:n]:
            if s.topics[s.items[row].topic].voices > 1:
                leave(s, row)
                join(s, row, part if _cosine(s, row, part) > _cosine(s, row, k) else k)
    lead = affinity(s, k, part)
    apart = lead < -s.model[0].split_margin and min(s.topics[k].voices, s.topics[part].voices) >= 2
    leaving = part if s.topics[part].voices <= s.topics[k].voices else k
    m = 0
    for row in s.touched[:n]:
        if apart and s.items[row].topic == leaving:
            s.touched[m] = row
            m += 1
        if s.items[row].topic == part:
            leave(s, row)
            join(s, row, k)
    if m:
        s.topics[part].id = s.tally[0].next_id
        s.tally[0].next_id += 1
    for row in s.touched[:m]:
        leave(s, row)
        join(s, row, part)
        record(s, row, SPLIT, k, lead, NONE, NONE)
        bring_copies(s, row, k, SPLIT, lead)
    close_if_empty(s, part)
