"""The daily budget: the bars that spend it on the best waves, and the cap that none of them passes.

A wave that reaches a bar makes a claim, whether or not there is room to push it. Claims pile up, and the
pile drains a little below the budget's rate. The bar rises with the pile, so it settles where claims
come as fast as they drain, however many publishers there are and however fast they write.
"""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from monitor.item import DAY

BAR = 0.4  # times the square root of a pile
DRAIN = 0.86  # of the budget, since a pile that is still growing lets more through than it drains
SMALL_DRAIN = 0.48  # the same, for waves of few publishers; not all of them find room
FIRST_HOURS = 0.3  # the share of a first day's budget that is there from the start


class Claim(NamedTuple):
    at: float
    pile: float  # with this claim on it
    small_pile: float  # the same, for the claims of few publishers
    pushed: bool
    huge: bool


class Budget:
    def __init__(self, daily: int, past: Iterable[Claim]) -> None:
        """`past` has the latest claims that were pushed and the very last one, in order."""
        self.unsaved: list[Claim] = []
        self._daily = daily
        self._last = Claim(0, 0, 0, False, False)
        # Bounded by count and not by age, so that one wrong time empties nothing.
        self._pushed: deque[Claim] = deque(maxlen=claims_kept(daily))
        for claim in past:
            self._add(claim)

    def bars(self, now: float) -> tuple[float, float]:
        """That of the sure push, and that of the early bet."""
        pile, small_pile = self._piles(now - self._last.at)
        return BAR * math.sqrt(pile), BAR * math.sqrt(small_pile)

    def has_room(self, now: float, *, huge: bool, share_of_day: float) -> bool:
        """A huge event takes nothing from the budget. Only the hard cap, of twice that, stops it."""
        spent = [claim.huge for claim in self._pushed if abs(now - claim.at) < DAY]
        allowed = self._daily * min(1, max(FIRST_HOURS, share_of_day))
        return len(spent) < 2 * self._daily and (huge or spent.count(False) < allowed)

    def claim(self, now: float, *, sure: bool, small: bool, pushed: bool, huge: bool) -> None:
        # One claim lets no more than a day drain away, in case its time is wrong.
        pile, small_pile = self._piles(min(DAY, now - self._last.at))
        claim = Claim(now, pile + (sure or pushed), small_pile + small, pushed, huge)
        self._add(claim)
        self.unsaved.append(claim)

    def _piles(self, seconds_since_last: float) -> tuple[float, float]:
        days = max(0, seconds_since_last) / DAY
        return (
            max(0, self._last.pile - DRAIN * self._daily * days),
            max(0, self._last.small_pile - SMALL_DRAIN * self._daily * days),
        )

    def _add(self, claim: Claim) -> None:
        self._last = claim
        if claim.pushed:
            self._pushed.append(claim)


def claims_kept(daily: int) -> int:
    """Two days at the hard cap."""
    return 4 * daily
