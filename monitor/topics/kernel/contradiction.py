"""Names, places and numbers tell look-alike events apart: one earthquake is in Peru, the other in Japan.

An extra name proves nothing, nor does a missing one. Two sides contradict each other as far as each has
what the other lacks.
"""

import math
from typing import NamedTuple

from monitor.system.jit import inner
from monitor.text.roles import NUMBER, PLACE
from monitor.topics.kernel.documents import SURE, uses
from monitor.topics.kernel.members import cell_of, dot
from monitor.topics.kernel.state import NONE, State

DOUBT = 0.05  # added to a heading's weight of each kind, so that a faint name alone counts for little
LEARNING = 200  # items


class Contradiction(NamedTuple):
    """Both run from 0 to 1."""

    names: float  # of places, people and organisations
    facts: float  # of places, or of names where something else bears them out


class _Lacking(NamedTuple):
    """The shares of one side's heading that the other lacks."""

    names: float
    places: float
    own_names: float  # whether or not its topic agrees on them; a heap of notices agrees on none
    numbers: float


@inner
def item_contradiction(s: State, row: int, k: int, member: int) -> Contradiction:
    """Between an item and topic `k`, for which `member` speaks."""
    mine = _lacking(s, row, NONE, k, NONE)
    return _both(s, row, member, mine, _lacking(s, member, k, NONE, row) if mine.names else mine)


@inner
def topic_contradiction(s: State, member: int, other_member: int) -> Contradiction:
    """Between the topics of two items, which speak for them."""
    a, b = s.items[member].topic, s.items[other_member].topic
    return _both(
        s, member, other_member, _lacking(s, member, a, b, NONE), _lacking(s, other_member, b, a, NONE)
    )


@inner
def speaker(s: State, k: int, rows: int) -> int:
    """Of the first `rows` of `s.rows`, the item that is most typical of topic `k`."""
    best, most = NONE, -1.0
    for row in s.rows[:rows]:
        typical = dot(s, row, k)
        if s.items[row].topic == k and typical > most:
            best, most = row, typical
    return best


@inner
def _both(s: State, row: int, other_row: int, one: _Lacking, other: _Lacking) -> Contradiction:
    names, own_names = one.names * other.names, one.own_names * other.own_names
    notices = math.sqrt(own_names * one.numbers * other.numbers)
    series = own_names * (s.items[row].publisher == s.items[other_row].publisher != 0)
    # A new database cannot tell stock phrases from rare ones, so there names count by themselves.
    unlearned = names * LEARNING / (LEARNING + s.tally[0].counted)
    return Contradiction(names, min(1.0, max(one.places * other.places, notices, series) + unlearned))


@inner
def _lacking(s: State, row: int, own: int, other: int, other_row: int) -> _Lacking:
    """What of an item's heading topic `other` lacks, or if that is NONE, item `other_row`.

    If the item speaks for a topic, `own`, a name counts as far as that topic's members agree on it.
    """
    names = places = own_names = numbers = (0.0, 0.0)
    subject = 0.0
    for position, token in enumerate(s.tokens[s.items[row].start : s.items[row].end]):
        if token.in_heading and (token.name or token.role == NUMBER):
            if other == NONE:
                lacked = 1.0 - uses(s, other_row, token.term)
            else:
                lacked = 1.0 - (cell_of(s, other, token.term).key != 0)
            agreed = 1.0
            if own != NONE:
                agreed = min(1.0, cell_of(s, own, token.term).weight / s.topics[own].originals)
            name = token.value * token.name / SURE
            names = _plus(names, name * agreed, lacked * agreed)
            places = _plus(places, name * agreed * (token.role == PLACE), lacked * agreed)
            own_names = _plus(own_names, name, lacked)
            numbers = _plus(numbers, 1.0 * token.value * (token.role == NUMBER), lacked)
            if position == 0:  # a name until the stream says otherwise, and it says whose news this is
                subject = lacked * min(1.0, 2 * token.name / SURE)
    return _Lacking(_share(names), _share(places), max(_share(own_names), subject), _share(numbers))


@inner
def _plus(part_of_whole: tuple[float, float], weight: float, share: float) -> tuple[float, float]:
    return part_of_whole[0] + weight * share, part_of_whole[1] + weight


@inner
def _share(part_of_whole: tuple[float, float]) -> float:
    return part_of_whole[0] / (part_of_whole[1] + DOUBT)
