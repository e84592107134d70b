from monitor.jit import inner
from monitor.topics.kernel.counts import close_if_empty, join, leave, open_topic
from monitor.topics.kernel.likelihood import evidence, find_candidates
from monitor.topics.kernel.prior import choose, new_topic_score
from monitor.topics.kernel.state import NONE, SWEEP, State


@inner
def new_topic(s: State) -> int:
    tally = s.tally[0]
    tally.next_id += 1
    return open_topic(s, tally.next_id - 1)


@inner
def record(s: State, row: int, reason: int, origin: int, lead: float, nearest: int, kept_from: int) -> None:
    seating = s.seatings[s.tally[0].seatings]
    s.tally[0].seatings += 1
    seating.item, seating.reason, seating.evidence, seating.nearest = row, reason, lead, nearest
    seating.origin = 0 if origin == NONE else s.topics[origin].id
    seating.topic = s.topics[s.items[row].topic].id
    seating.kept_from = 0 if kept_from == NONE else s.topics[kept_from].id


@inner
def weigh(s: State, row: int, topics: int) -> tuple[int, int, float]:
    find_candidates(s, row)
    for candidate in s.candidates[: s.tally[0].candidates]:
        candidate.evidence = evidence(s, row, candidate.topic, candidate.similarity)
    return choose(s, new_topic_score(s, topics))


@inner
def nearest_item(s: State) -> int:
    return s.candidates[0].nearest if s.tally[0].candidates else NONE


@inner
def bring_copies(s: State, row: int, origin: int, reason: int, lead: float) -> None:
    at = s.topics[origin].newest if s.items[row].copies else NONE
    while at > row:
        older = s.items[at].older
        if at - s.items[at].lag == row:
            leave(s, at)
            join(s, at, s.items[row].topic)
            record(s, at, reason, origin, lead, row, NONE)
        at = older


@inner
def reseat(s: State, row: int) -> None:
    item = s.items[row]
    if item.lag or item.start == item.end:
        return
    origin = item.topic
    leave(s, row)
    alone = s.topics[origin].voices == 0
    chosen, kept_from, lead = weigh(s, row, s.tally[0].topics - alone)
    if chosen == NONE:
        chosen = origin if alone else new_topic(s)
    join(s, row, chosen)
    if chosen != origin:
        record(s, row, SWEEP, origin, lead, nearest_item(s), kept_from)
        bring_copies(s, row, origin, SWEEP, lead)
        close_if_empty(s, origin)
