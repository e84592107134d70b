"""Merging fragments and splitting what was wrongly joined: moves that single Gibbs steps cannot make."""

import math

from monitor.system.jit import inner
from monitor.topics.kernel.contradiction import speaker, topic_contradiction
from monitor.topics.kernel.documents import HEADLINE_MASS, uses
from monitor.topics.kernel.meaning import foreignness
from monitor.topics.kernel.meaning_scores import merge_by_meaning
from monitor.topics.kernel.members import (
    cell_of,
    close_if_empty,
    count,
    dot,
    likeness,
    new_id,
    open_topic,
    shift,
)
from monitor.topics.kernel.scores import note, weighted_sum
from monitor.topics.kernel.seating import move
from monitor.topics.kernel.state import MERGE, NONE, SPLIT, State
from monitor.topics.kernel.time_and_publisher import (
    days_too_old,
    delay,
    monologue,
    onset,
    predates,
    timeliness,
)
from monitor.topics.weights import MergeScore

SAMPLE = 24  # the newest members stand for a big topic in a merge
SPLIT_ROUNDS = 2
CLEAR_CONTRADICTION = 0.35
LEAST_COSINE = 0.01


@inner
def _merge_features(s: State, member: int, other_member: int, shared: float) -> MergeScore:
    """For the topics of two items, whose summed vectors have this product."""
    a, b = s.items[member].topic, s.items[other_member].topic
    one, other = s.topics[a], s.topics[b]
    alike = shared / math.sqrt(one.square * other.square)
    foreign = foreignness(s, a, b)
    contradiction = topic_contradiction(s, member, other_member)
    return MergeScore(
        constant=1.0,
        cosine=math.log(max(alike, LEAST_COSINE)),
        delay=delay(one.time_sum / one.originals - other.time_sum / other.originals),
        timely=timeliness(s),
        length=math.log((one.mass + other.mass) / (one.originals + other.originals) / HEADLINE_MASS),
        imbalance=abs(math.log(one.originals / other.originals)),
        other_names=contradiction.names * (1 - foreign),
        look_alike=contradiction.facts * (1 - foreign),
        age=days_too_old(one.began_sum / one.originals - other.began_sum / other.originals),
    )


@inner
def _merge_score(s: State, a: int, b: int, features: MergeScore) -> float:
    total = weighted_sum(s.model[0].merge, features)
    return total + merge_by_meaning(s, a, b, features) if s.meanings.shape[1] else total


@inner
def try_merge(s: State, row: int, other_row: int) -> None:
    """Merge the topics of two items if they are one event. The older id survives, unless the other is held.

    A topic of one original is left to re-seating, and a turn never goes back into what came before it.
    """
    if s.topics[s.items[row].topic].originals > s.topics[s.items[other_row].topic].originals:
        row, other_row = other_row, row
    small, big = s.items[row].topic, s.items[other_row].topic
    if (
        s.topics[small].originals < 2
        or (s.topics[small].held and s.topics[big].held)
        or predates(s, onset(s, small), big)
        or predates(s, onset(s, big), small)
    ):
        return
    total, sampled, at = 0.0, 0, s.topics[small].newest
    while at != NONE and sampled < SAMPLE:
        if not s.items[at].lag:
            total += dot(s, at, big)
            sampled += 1
        at = s.items[at].older
    features = _merge_features(s, row, other_row, total / sampled * s.topics[small].originals)
    lead = _merge_score(s, small, big, features)
    note(s, MERGE, row, big, features)
    if lead > 0 and not monologue(s, s.topics[small].newest, big):
        survivor, merged = (small, big) if s.topics[small].id < s.topics[big].id else (big, small)
        if s.topics[merged].held:
            survivor, merged = merged, survivor
        at = s.topics[merged].newest
        while at != NONE:
            older = s.items[at].older
            move(s, at, survivor, MERGE, lead, NONE, NONE)
            at = older


@inner
def try_split(s: State, seed: int) -> None:
    """Cut the topic of item `seed` in two, and keep the cut if its halves would clearly not merge."""
    k = s.items[seed].topic
    whole = s.topics[k].square
    originals, at = 0, s.topics[k].newest
    while at != NONE:
        s.rows[originals] = at
        originals += not s.items[at].lag
        at = s.items[at].older
    rows = s.rows[:originals]

    part = open_topic(s, 0)
    if not _cut_by_name(s, seed, part, originals):
        _cut(s, seed, part, originals)
    sizes = s.topics[k].originals, s.topics[part].originals
    shared = (whole - s.topics[k].square - s.topics[part].square) / 2
    features = _merge_features(s, speaker(s, k, originals), speaker(s, part, originals), shared)
    lead = _merge_score(s, k, part, features)
    smaller = k if sizes[0] < sizes[1] else part  # the larger half keeps the id
    leaving = pinned = 0
    for row in rows:
        side = s.items[row].topic
        shift(s, row, k)
        rows[leaving] = row
        leaving += side == smaller
        pinned += side == smaller and s.items[row].pinned

    if leaving > 1 and not pinned and lead < -s.model[0].split_margin:
        s.topics[part].id = new_id(s)
        for row in rows[:leaving]:
            move(s, row, part, SPLIT, lead, NONE, NONE)
    close_if_empty(s, part)


@inner
def _cut_by_name(s: State, seed: int, part: int, originals: int) -> bool:
    """Part the members that share a name with `seed`, if the others agree on another name in its place."""
    k, rows = s.items[seed].topic, s.rows[:originals]
    name, most = NONE, 0.0
    for token in s.tokens[s.items[seed].start : s.items[seed].end]:
        if token.in_heading and token.name * token.value > most:
            users = cell_of(s, k, token.term).weight / token.weight
            if 1 < users < originals - 1:
                name, most = token.term, token.name * token.value
    if name == NONE:
        return False
    for row in rows:
        if uses(s, row, name) and s.topics[k].originals > 1:
            shift(s, row, part)
    one, other = speaker(s, k, originals), speaker(s, part, originals)
    if topic_contradiction(s, one, other).names > CLEAR_CONTRADICTION:
        return True
    for row in rows:
        shift(s, row, k)
    return False


@inner
def _cut(s: State, seed: int, part: int, originals: int) -> None:
    """Two-means over the first `originals` of `s.rows`, starting from those nearer `seed` than average."""
    k, rows = s.items[seed].topic, s.rows[:originals]
    shift(s, seed, part)
    for row in rows:
        s.similarity[row] = dot(s, row, part) - (dot(s, row, k) - 1) / (originals - 2)
    for row in rows:
        if s.similarity[row] > 0 and s.topics[k].originals > 1:
            shift(s, row, part)
        s.similarity[row] = 0
    for _ in range(SPLIT_ROUNDS):
        for row in rows:
            side = s.items[row].topic
            if s.topics[side].originals > 1:
                count(s, row, side, -1)
                side = part if likeness(s, row, part) > likeness(s, row, k) else k
                count(s, row, side, 1)
                s.items[row].topic = side
