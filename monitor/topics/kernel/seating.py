"""Seating one item, and moving it."""

from monitor.system.jit import inner
from monitor.topics.kernel.candidates import every_topic, find_candidates
from monitor.topics.kernel.documents import discount_repeats, overlap, post
from monitor.topics.kernel.likelihood import multinomial_evidence, news_evidence
from monitor.topics.kernel.meaning import file_sketch
from monitor.topics.kernel.members import count, link, new_id, open_topic, unlink
from monitor.topics.kernel.prior import draw
from monitor.topics.kernel.state import ARRIVAL, NONE, SWEEP, State

COPY_SIMILARITY = 0.4  # below this, the exact comparison is not worth making


@inner
def _choose(s: State, row: int, topics: int) -> tuple[int, int, float, int]:
    """What `draw` returns, and the most similar item."""
    multinomial = s.model[0].multinomial
    if multinomial:
        every_topic(s)
    else:
        find_candidates(s, row)
    for candidate in s.candidates[: s.tally[0].candidates]:
        if multinomial:
            candidate.evidence = multinomial_evidence(s, row, candidate.topic)
        else:
            candidate.evidence = news_evidence(s, row, candidate.topic, candidate.nearest)
    chosen, kept_from, lead = draw(s, topics)
    return chosen, kept_from, lead, s.candidates[0].nearest if s.tally[0].candidates else NONE


@inner
def seat(s: State, row: int) -> None:
    """Give a new item its first topic."""
    item = s.items[row]
    chosen, kept_from, lead, nearest = _choose(s, row, s.tally[0].topics)
    alike = nearest != NONE and s.items[nearest].topic == chosen
    if alike and s.candidates[0].similarity > COPY_SIMILARITY and overlap(s, row, nearest) >= s.model[0].copy:
        item.lag = row - nearest
    item.began = item.time if chosen == NONE else s.topics[chosen].began_sum // s.topics[chosen].originals
    enter(s, row, open_topic(s, new_id(s)) if chosen == NONE else chosen)
    item.first_topic = s.topics[item.topic].id
    discount_repeats(s, row)
    _record(s, row, ARRIVAL, 0, lead, nearest, kept_from)


@inner
def enter(s: State, row: int, k: int) -> None:
    lag = s.items[row].lag
    if not lag:
        post(s, row)
        if s.meanings.shape[1]:
            file_sketch(s, row)
    elif lag <= row:
        s.items[row - lag].copies += 1
    link(s, row, k)
    count(s, row, k, 1)


@inner
def reseat(s: State, row: int) -> None:
    """One Gibbs step. A wire copy stays with its original, and a turn keeps its first reports."""
    item = s.items[row]
    if item.lag or item.breaking or item.pinned:
        return
    origin = item.topic
    count(s, row, origin, -1)
    alone = s.topics[origin].originals == 0
    chosen, kept_from, lead, nearest = _choose(s, row, s.tally[0].topics - alone)
    count(s, row, origin, 1)
    if chosen == NONE:
        chosen = origin if alone else open_topic(s, new_id(s))
    if chosen != origin:
        move(s, row, chosen, SWEEP, lead, nearest, kept_from)


@inner
def move(s: State, row: int, k: int, reason: int, lead: float, nearest: int, kept_from: int) -> None:
    """Move an item to topic `k`, with its wire copies."""
    origin = s.items[row].topic
    at = s.topics[origin].newest if s.items[row].copies else row
    while at >= row:
        older = s.items[at].older
        if at == row or at - s.items[at].lag == row:
            count(s, at, origin, -1)
            unlink(s, at)
            link(s, at, k)
            count(s, at, k, 1)
            _record(s, at, reason, s.topics[origin].id, lead, nearest if at == row else row, kept_from)
        at = older


@inner
def _record(s: State, row: int, reason: int, origin: int, lead: float, nearest: int, kept_from: int) -> None:
    placement = s.placements[s.tally[0].placements]
    s.tally[0].placements += 1
    placement.row, placement.reason, placement.origin = row, reason, origin
    placement.began, placement.lag = s.items[row].began, s.items[row].lag
    placement.topic, placement.evidence, placement.nearest = s.topics[s.items[row].topic].id, lead, nearest
    placement.kept_from = 0 if kept_from == NONE else s.topics[kept_from].id
