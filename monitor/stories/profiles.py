"""The compiled arithmetic of stories: their profiles, an index over them, and the search for the closest.

A profile is the sum of a story's items, cut to its heaviest terms. The draft is such a sum in the making.
Nothing here depends on which slot a story has, or on the order of the index, so a restart changes nothing.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.jit import entry, inner

TERMS = 64  # of a profile
KEYS = 8  # the heaviest of them, by which a story is found
PROBES = 16  # the heaviest terms of a draft, which are looked up
LEADING_TERMS = 3  # as many as one name can be
CANDIDATES = 6  # stories that are compared in full
BUCKETS = 2**19  # terms are hashed into these; stored profiles depend on it
DRAFT_TERMS = 4096
UNSEEN_STORIES = 50  # assumed beside the real ones, so that the first terms already count as rare
TYPICAL_TERMS = 15  # of equal weight, in a headline with its lead
TYPICAL_WORDS, FEW_WORDS = 0.08, 0.01  # the part of a cosine that is not owed to names
TYPICAL_STRANGERS = 0.3
NAP = 25  # arrivals that hardly count as sleep
NONE = 0  # slot 0 is never used

ENTRY = np.dtype([("term", "<i4"), ("weight", "<f4")])  # as it is stored
_BUCKET = np.dtype([("first", "i4"), ("stories", "u2"), ("drafted", "u2")], align=True)
_POSTING = np.dtype([("next", "i4"), ("previous", "i4"), ("share", "f4")], align=True)
_DRAFTED = np.dtype([("term", "i4"), ("weight", "f4"), ("name", "f4"), ("value", "f4")], align=True)
_SLOT = np.dtype(
    [
        ("story", "i8"),
        ("reports", "i8"),
        ("last", "i8"),
        ("ties", "i8"),
        ("named", "f8"),
        ("terms", "i4"),
        ("sum", "f4"),
    ],
    align=True,
)
_RANKED = np.dtype([("what", "i8"), ("value", "f4"), ("weight", "f4")], align=True)

Rows = NDArray[np.void]


class Rule(NamedTuple):
    """When a draft belongs to a story: see `_lead`. From `words` on, these are nats."""

    likeness: float = 0.135  # the cosine that it takes, all else being typical
    lone_term: float = 0.1  # the share of the heaviest shared term that does not count
    common_term: float = 0.5  # and the further share, if that term were in every story
    words: float = 0.15  # for e times more likeness in what is not a name
    strangers: float = 1.3  # against, if the draft were all names that the story lacks
    brevity: float = 0.2  # against, for e times fewer terms in the draft
    bulk: float = 0.04  # for e times more items in the story
    sleep: float = 0.28  # against, for e times longer without an item


_HEAD = np.dtype([("stories", "i8"), ("drafted", "i8"), *((name, "f8") for name in Rule._fields)])


class Profiles(NamedTuple):
    head: Rows  # one row: two counts, and the rule
    slots: Rows
    profiles: Rows  # (slots, TERMS), heaviest first
    postings: Rows  # for key k of a slot, at slot * KEYS + k
    buckets: Rows  # by term; `drafted` is its row in the draft, plus 1
    draft: Rows
    ranked: Rows  # scratch, as is the next
    touched: NDArray[np.int32]
    logs: NDArray[np.float32]  # of whole numbers
    roles: NDArray[np.float32]  # (roles, 2): a term's weight, and how surely it is a name


def no_profiles(slots: int, rule: Rule, roles: list[tuple[float, float]]) -> Profiles:
    state = Profiles(
        head=np.array([(0, 0, *rule)], _HEAD),
        slots=np.zeros(slots + 1, _SLOT),
        profiles=np.zeros((slots + 1, TERMS), ENTRY),
        postings=np.zeros((slots + 1) * KEYS, _POSTING),
        buckets=np.zeros(BUCKETS, _BUCKET),
        draft=np.zeros(DRAFT_TERMS, _DRAFTED),
        ranked=np.zeros(TERMS, _RANKED),
        touched=np.zeros(slots + 1, np.int32),
        logs=np.array([0, *map(math.log, range(1, slots + UNSEEN_STORIES + 1))], np.float32),
        roles=np.array(roles, np.float32),
    )
    return by_reference(state)


@entry
def draft_item(
    s: Profiles, text: bytes, roles: bytes, title: int, summary_weight: float, afresh: bool
) -> None:
    """Add an item to the draft. Each term in `text` ends in a tab, and the first `title` are the title's."""
    if afresh:
        _clear_draft(s)
    code, count = 0x811C9DC5, 0
    for at in range(len(text)):
        if text[at] != 9:
            code = ((code ^ text[at]) * 0x01000193) & 0xFFFFFFFF  # FNV-1a
            continue
        role = roles[count] if count < len(roles) else 0
        weight = s.roles[role, 0] * (1.0 if count < title else summary_weight)
        _draft(s, (code ^ (code >> 16)) % BUCKETS, weight, s.roles[role, 1])
        code, count = 0x811C9DC5, count + 1


@entry
def draft_story(s: Profiles, slot: int) -> None:
    _clear_draft(s)
    for at in range(s.slots[slot].terms):
        _draft(s, s.profiles[slot, at].term, s.profiles[slot, at].weight, 0.0)


@entry
def apply_draft(s: Profiles, slot: int, reports: int, now: int) -> None:
    """Add the draft to a profile as so many items, or take it away if they are negative. 0 empties it."""
    story, sign = s.slots[slot], min(max(reports, -1), 1)
    story.reports = story.reports + reports if reports else 0
    if reports > 0:
        story.last = now
    elif not reports:
        story.ties, story.named = 0, 0.0
    _index(s, slot, -1)
    count = 0
    for at in range(s.slots[slot].terms if sign else 0):
        term, weight = s.profiles[slot, at].term, s.profiles[slot, at].weight
        row = s.buckets[term].drafted
        if row:
            weight += np.float32(sign) * s.draft[row - 1].weight
            s.draft[row - 1].value = -1
        if weight > 0.001:
            count = _rank(s, count, TERMS, term, weight * _rarity(s, term), weight)
    for row in range(s.head[0].drafted):
        new = s.draft[row]
        if sign > 0 and new.value >= 0:
            count = _rank(s, count, TERMS, new.term, new.weight * _rarity(s, new.term), new.weight)
        new.value = 0
    for at in range(count):
        s.profiles[slot, at].term, s.profiles[slot, at].weight = s.ranked[at].what, s.ranked[at].weight
    s.slots[slot].terms = count
    _index(s, slot, 1)


@entry
def index_all(s: Profiles) -> None:
    """After profiles were written straight into an empty state."""
    for slot in range(len(s.slots)):
        _index(s, slot, 1)


@entry
def closest(s: Profiles, now: int, excluded: int, home: int, margin: float) -> int:
    """The slot of the story that the draft belongs to by more than `margin` nats, or NONE.

    `home` is compared even if the index does not find it. `excluded` is the story that was drafted, if any.
    """
    count, square, fourth, names = 0, 0.0, 0.0, 0.0
    for row in range(s.head[0].drafted):
        each = s.draft[row]
        count = _rank(s, count, TERMS, row, each.weight * _rarity(s, each.term), each.weight)
    for at in range(count):
        each = s.draft[s.ranked[at].what]
        each.value = s.ranked[at].value
        square += each.value**2
        fourth += each.value**4
        names += each.value**2 * each.name
    found = _candidates(s, min(count, PROBES), excluded, now)
    best, terms = NONE, square**2 / fourth
    for at in range(found + (home != NONE)):
        slot = s.ranked[at].what % len(s.slots) if at < found else home
        lead = _lead(s, slot, now, square, names, terms, excluded != NONE)
        if lead > margin:
            best, margin = slot, lead
    if best != NONE and excluded == NONE:
        _count_tie(s, best)
    for row in range(s.head[0].drafted):
        s.draft[row].value = 0
    return best


@inner
def _count_tie(s: Profiles, slot: int) -> None:
    """Note how much of the draft's likeness to its story is owed to what are surely names."""
    story, product, named = s.slots[slot], 0.0, 0.0
    for at in range(story.terms):
        term = s.profiles[slot, at].term
        row = s.buckets[term].drafted
        if row:
            shared = s.draft[row - 1]
            part = s.profiles[slot, at].weight * _rarity(s, term) * shared.value
            product += part
            named += part * max(0.0, 2 * shared.name - 1)
    story.ties += 1
    story.named += named / product


@inner
def _lead(
    s: Profiles, slot: int, now: int, square: float, names: float, terms: float, is_story: bool
) -> float:
    """By how many nats the draft belongs to a story. `square` and `names` are sums of its squared values."""
    rule, story = s.head[0], s.slots[slot]
    product = its_square = heaviest = its_rarity = known = words = lead_square = rest = 0.0
    for at in range(story.terms):
        term = s.profiles[slot, at].term
        value = s.profiles[slot, at].weight * _rarity(s, term)
        its_square += value**2
        lead_square += value**2 * (at < LEADING_TERMS)
        row = s.buckets[term].drafted
        if row:
            shared = s.draft[row - 1]
            product += value * shared.value
            rest += value * shared.value * (at >= LEADING_TERMS)
            words += value * shared.value * (1 - shared.name)
            known += shared.value**2 * shared.name
            if value * shared.value > heaviest:
                heaviest, its_rarity = value * shared.value, _rarity(s, term)
    # Else a name would gather all that mentions it, and stay rare by being in only one story.
    is_mostly_a_name = story.reports > 2 and 2 * lead_square > its_square
    if product <= heaviest or (is_mostly_a_name and rest <= 0):
        return -math.inf
    commonness, lengths = (
        1 - its_rarity / s.logs[rule.stories + UNSEEN_STORIES],
        math.sqrt(square * its_square),
    )
    lead = (
        math.log(
            (product - (rule.lone_term + rule.common_term * commonness) * heaviest) / lengths / rule.likeness
        )
        - rule.brevity * math.log(TYPICAL_TERMS / terms)
        + _presence(s, slot, now)
    )
    if is_story:  # a profile does not know which of its terms are names
        return lead
    return (
        lead
        + rule.words * math.log((words / lengths + FEW_WORDS) / TYPICAL_WORDS)
        - rule.strangers * ((names - known) / square - TYPICAL_STRANGERS)
    )


@inner
def _presence(s: Profiles, slot: int, now: int) -> float:
    """The nats that a story has by its size and its sleep, whatever the draft."""
    rule, story = s.head[0], s.slots[slot]
    return rule.bulk * math.log(story.reports) - rule.sleep * math.log1p((now - story.last) / NAP)


@inner
def _candidates(s: Profiles, probes: int, excluded: int, now: int) -> int:
    """Look up the first ranked rows of the draft, and rank in their place the stories that promise most."""
    touched = 0
    for at in range(probes):
        probe = s.draft[s.ranked[at].what]
        value, posting = probe.value * _rarity(s, probe.term), s.buckets[probe.term].first
        while posting:
            slot = s.slots[posting // KEYS]
            if not slot.sum:
                s.touched[touched] = posting // KEYS
                touched += 1
            slot.sum += value * s.postings[posting].share
            posting = s.postings[posting].next
    count = 0
    for at in range(touched):
        slot = s.slots[s.touched[at]]
        if s.touched[at] != excluded:  # the id comes first, so that it and not the slot breaks ties
            promise = math.log(slot.sum) + _presence(s, s.touched[at], now)
            count = _rank(s, count, CANDIDATES, slot.story * len(s.slots) + s.touched[at], promise, 0.0)
        slot.sum = 0
    return count


@inner
def _rarity(s: Profiles, term: int) -> float:
    """Stories are counted, not items: a war's name stays rare, and a president's does not."""
    return s.logs[s.head[0].stories + UNSEEN_STORIES] - s.logs[s.buckets[term].stories + 1]


@inner
def _rank(s: Profiles, count: int, limit: int, what: int, value: float, weight: float) -> int:
    """Insert among the `count` ranked, of which the `limit` highest stay. Returns the new count."""
    at, ranked = count, s.ranked
    while at and (
        value > ranked[at - 1].value or (value == ranked[at - 1].value and what < ranked[at - 1].what)
    ):
        if at < limit:
            ranked[at] = ranked[at - 1]
        at -= 1
    if at < limit:
        ranked[at].what, ranked[at].value, ranked[at].weight = what, value, weight
    return min(count + 1, limit)


@inner
def _index(s: Profiles, slot: int, sign: int) -> None:
    """Count a profile's terms and list it under its keys, or with -1 undo that."""
    terms, square = s.slots[slot].terms, 0.0
    s.head[0].stories += sign * (terms > 0)
    for at in range(terms):
        s.buckets[s.profiles[slot, at].term].stories += sign
        square += s.profiles[slot, at].weight ** 2
    for at in range(min(terms, KEYS)):
        bucket, place = s.buckets[s.profiles[slot, at].term], slot * KEYS + at
        posting = s.postings[place]
        if sign > 0:
            posting.next, posting.previous = bucket.first, NONE
            posting.share = s.profiles[slot, at].weight / math.sqrt(square)
            s.postings[posting.next].previous = bucket.first = place
        else:
            s.postings[posting.next].previous = posting.previous
            s.postings[posting.previous].next = posting.next
            if bucket.first == place:
                bucket.first = posting.next


@inner
def _draft(s: Profiles, term: int, weight: float, name: float) -> None:
    head, bucket = s.head[0], s.buckets[term]
    if not bucket.drafted and head.drafted < DRAFT_TERMS:
        new = s.draft[head.drafted]
        new.term, new.weight, new.name = term, 0, 0
        head.drafted += 1
        bucket.drafted = head.drafted
    if bucket.drafted:
        known = s.draft[bucket.drafted - 1]
        known.name += (name - known.name) * weight / (known.weight + weight)
        known.weight += weight


@inner
def _clear_draft(s: Profiles) -> None:
    for row in range(s.head[0].drafted):
        s.buckets[s.draft[row].term].drafted = 0
    s.head[0].drafted = 0
