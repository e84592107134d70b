"""Turns: when several publishers suddenly say something new inside a topic, it becomes a topic of its own.

A word is new only to reports in its own language: the other language's first reports are no turn.
"""

import math
from typing import NamedTuple

from monitor.item import HOUR
from monitor.system.jit import inner
from monitor.topics.kernel.contradiction import topic_contradiction
from monitor.topics.kernel.meaning import cosine, kin
from monitor.topics.kernel.members import cell_of, close_if_empty, count, likeness, new_id, open_topic, shift
from monitor.topics.kernel.scores import note, weighted_sum
from monitor.topics.kernel.seating import move, reseat
from monitor.topics.kernel.state import NONE, TURN, State
from monitor.topics.kernel.time_and_publisher import FORERUN, onset
from monitor.topics.weights import TurnScore

PUBLISHERS = 3  # that must head a report with the new word
BURST = 3 * HOUR  # within this time
EARLIER = 3  # reports that the topic must have had before them
PAUSE = HOUR / 2  # by at least this time
MOST_STALENESS = 0.5  # the share of its other reports that may have used the word
MOST_PUBLISHERS = 8  # more add nothing to the score
FEW_PUBLISHERS = 16  # among a stream's latest items; where there are more, three of them mean less
POSTINGS = 48  # a word's latest uses that are visited
LATEST = 96  # members or items that are visited


class Burst(NamedTuple):
    """A topic's recent reports that have one word in their headings. They are the first of `State.rows`."""

    reports: int
    publishers: int
    staleness: float
    start: float
    end: float


@inner
def try_turn(s: State, row: int) -> None:
    """See whether a new item completes a turn in its topic, and if so, part the turn from it."""
    k = s.items[row].topic
    if kin(s, row, k) < PUBLISHERS + EARLIER:
        return
    word = _newest_word(s, row)
    if word == NONE:
        return
    burst = _burst(s, row, word)
    undated = burst.start == burst.end and burst.start % HOUR == 0  # a bare date shows nothing sudden
    if undated or not _came_before(s, row, burst.start - PAUSE):
        return

    youth = 1 / (1 + abs(burst.start - onset(s, k)) / BURST)
    part = open_topic(s, 0)
    for report in s.rows[: burst.reports]:
        shift(s, report, part)
    features = TurnScore(
        constant=1.0,
        publishers=math.log(min(burst.publishers, MOST_PUBLISHERS)),
        crowd=math.log(max(1.0, _active_publishers(s) / FEW_PUBLISHERS)),
        span=math.log1p((burst.end - burst.start) / (HOUR / 4)),
        agreement=(s.topics[part].square / burst.reports - 1) / (burst.reports - 1),
        staleness=burst.staleness,
        youth=youth,
        other_names=topic_contradiction(s, row, _earlier_member(s, row, k)).names,
    )
    note(s, TURN, row, k, features)
    lead = weighted_sum(s.model[0].turn, features)
    leaving = _gather(s, k, part, burst) if lead > 0 else burst.reports
    for report in s.rows[:leaving]:
        shift(s, report, k)
    if lead > 0:
        _part(s, part, leaving, burst.start, lead)
        _call_in(s, word, burst.start)
    close_if_empty(s, part)


@inner
def _newest_word(s: State, row: int) -> int:
    """The term of an item's heading that most publishers have just brought into its topic, or NONE."""
    item, word, best = s.items[row], NONE, 0.0
    for token in s.tokens[item.start : item.end]:
        if token.in_heading and cell_of(s, item.topic, token.term).weight > 2 * min(token.weight, 1.0):
            burst = _burst(s, row, token.term)
            strength = token.value - burst.publishers * math.log(burst.staleness + 0.03)
            if burst.publishers >= PUBLISHERS and burst.staleness <= MOST_STALENESS and strength > best:
                word, best = token.term, strength
    return word


@inner
def _burst(s: State, row: int, term: int) -> Burst:
    item, k = s.items[row], s.items[row].topic
    reports = publishers = 0
    weight, start, end = 0.0, item.time, item.time
    at, left = s.terms[term].newest, POSTINGS
    while left and at >= s.items[s.tally[0].live].start:
        use = s.tokens[at]
        user = s.items[use.item]
        if user.topic == k and abs(user.time - item.time) <= BURST:
            weight += use.weight
            if use.in_heading and not user.pinned:
                publishers += _is_another_publisher(s, use.item, reports)
                s.rows[reports] = use.item
                reports += 1
                start, end = min(start, user.time), max(end, user.time)
        at, left = use.older, left - 1
    if not 0 < reports < kin(s, row, k):
        return Burst(0, 0, 1.0, start, end)
    other_uses = (cell_of(s, k, term).weight - weight) / (weight / reports)
    return Burst(reports, publishers, other_uses / (kin(s, row, k) - reports), start, end)


@inner
def _is_another_publisher(s: State, row: int, rows: int) -> bool:
    """Whether an item's publisher has none of the first `rows` of `s.rows`."""
    publisher, same = s.items[row].publisher, 0
    for other in s.rows[:rows]:
        same += s.items[other].publisher == publisher
    return not (publisher and same)


@inner
def _active_publishers(s: State) -> int:
    """The named publishers of the stream's latest items."""
    first, end, found = max(s.tally[0].live, s.tally[0].items - LATEST), s.tally[0].items, 0
    for row in range(first, end):
        earliest = first
        while s.items[earliest].publisher != s.items[row].publisher:
            earliest += 1
        found += earliest == row
    return found


@inner
def _came_before(s: State, row: int, time: float) -> bool:
    """Whether an item's topic had enough reports in its language by then."""
    k, chinese = s.items[row].topic, s.items[row].chinese
    earlier, at = kin(s, row, k), s.topics[k].newest
    for _ in range(2 * LATEST):
        if at != NONE:
            earlier -= s.items[at].time >= time and not s.items[at].lag and s.items[at].chinese == chinese
            at = s.items[at].older
    # The members that were not visited may be just as recent: in a file without times, all are.
    return earlier >= EARLIER and (at == NONE or onset(s, k) < time)


@inner
def _earlier_member(s: State, row: int, k: int) -> int:
    """The newest original in an item's language that stays in topic `k` while a burst is tried apart."""
    at = s.topics[k].newest
    while s.items[at].topic != k or s.items[at].lag or s.items[at].chinese != s.items[row].chinese:
        at = s.items[at].older
    return at


@inner
def _gather(s: State, k: int, part: int, burst: Burst) -> int:
    """Add the reports that tell the turn in other words, the very first ones too. Returns the new count."""
    leaving, at = burst.reports, s.topics[k].newest
    for _ in range(LATEST):
        if at == NONE or s.topics[k].originals <= EARLIER:
            break
        item = s.items[at]
        if item.topic == k and not (item.lag or item.pinned) and item.time >= burst.start - FORERUN:
            count(s, at, k, -1)
            nearer = _is_nearer(s, at, part, k)
            count(s, at, k, 1)
            if nearer:
                shift(s, at, part)
                s.rows[leaving] = at
                leaving += 1
        at = item.older
    return leaving


@inner
def _is_nearer(s: State, row: int, part: int, k: int) -> bool:
    if kin(s, row, part):
        return likeness(s, row, part) > likeness(s, row, k)
    return cosine(s.meanings[row], s.topic_meanings[part]) > cosine(s.meanings[row], s.topic_meanings[k])


@inner
def _part(s: State, part: int, leaving: int, start: float, lead: float) -> None:
    s.topics[part].id = new_id(s)
    for row in s.rows[:leaving]:
        item = s.items[row]
        count(s, row, item.topic, -1)
        item.breaking, item.began = True, start
        count(s, row, item.topic, 1)
        move(s, row, part, TURN, lead, NONE, NONE)


@inner
def _call_in(s: State, word: int, start: float) -> None:
    """Reports that had gone to other topics for want of this one choose again."""
    at, left = s.terms[word].newest, POSTINGS // 3
    while left and at >= s.items[s.tally[0].live].start:
        use = s.tokens[at]
        if s.items[use.item].time >= start - FORERUN:
            reseat(s, use.item)
        at, left = use.older, left - 1
