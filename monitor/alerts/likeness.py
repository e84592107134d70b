"""What earlier waves had said already: the recent pushes, and whatever comes round day after day."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from sys import intern
from typing import NamedTuple

from monitor.alerts.verdict import Stale, Verdict
from monitor.alerts.wave import Profile, fade
from monitor.item import DAY, HOUR

KEPT = 1500  # candidates. By count and not by age, so that one wrong time wipes nothing.
MEMORY = 7 * DAY
TOLD_FOR = DAY
TOLD_WEIGHT = 3  # so that, just after a push, a word of a third of its reports counts as told in full
TOLD_HALF_LIFE = 3 * HOUR
LEAST_TOLD = 1.2  # only before a huge wave does it fade further, or a preview would silence the event itself
GIST = 12  # the terms of a profile that lookalikes are found by
ALIKE = 0.35  # a cosine
ROUTINE_ALIKE, ROUTINE_DAYS = 0.5, 2  # routine is this like the waves of this many earlier days


@dataclass(slots=True, eq=False)
class Candidate:
    """A wave, as the ranking remembers it."""

    id: int
    topic: int  # its id then
    at: float  # when it was first judged
    verdict: Verdict  # on its best attempt
    publishers: int  # the most that it had
    profile: Profile  # empty for one that was too slow to be worth reading
    claimed: bool = False


class Precedent(NamedTuple):
    why: Stale
    topic: int | None
    words: Profile


class Lookalikes:
    def __init__(self, past: Iterable[Candidate]) -> None:
        self.latest: dict[int, Candidate] = {}  # by topic
        self._candidates: deque[Candidate] = deque()
        self._by_term: dict[str, dict[Candidate, float]] = {}  # their gists
        for candidate in past:
            self._add(candidate)

    def open(self, topic: int, verdict: Verdict) -> Candidate:
        number = self._candidates[-1].id + 1 if self._candidates else 1
        candidate = Candidate(number, topic, verdict.at, verdict, 0, {})
        self._add(candidate)
        return candidate

    def describe(self, candidate: Candidate, profile: Profile) -> None:
        self._unindex(candidate)
        candidate.profile = dict(zip(map(intern, profile), profile.values(), strict=True))  # many share terms
        self._index(candidate)

    def precedents(self, profile: Profile, now: float, *, huge: bool) -> list[Precedent]:
        """The words of the pushes that resemble a wave, and those that it shares with routine."""
        found: list[Precedent] = []
        by_day: dict[int, Candidate] = {}
        for cosine, other in self._alike(profile):
            age = abs(now - other.verdict.at)
            if age < TOLD_FOR and other.verdict.pushed:
                weight = max(TOLD_WEIGHT * fade(age, TOLD_HALF_LIFE), 0 if huge else LEAST_TOLD)
                words = {term: weight * other.profile[term] for term in profile if term in other.profile}
                found.append(Precedent("told", other.topic, words))
            if cosine >= ROUTINE_ALIKE and DAY / 2 < age < MEMORY:
                by_day.setdefault(round(age / DAY), other)
        if len(by_day) >= ROUTINE_DAYS and not huge:  # so many do not turn out for routine
            days = list(by_day.values())
            words = _routine(profile, [day.profile for day in days])
            found.append(Precedent("routine", days[0].topic, words))
        return found

    def _alike(self, profile: Profile) -> list[tuple[float, Candidate]]:
        """The most alike first."""
        cosines: defaultdict[Candidate, float] = defaultdict(float)
        for term, weight in _gist(profile).items():
            for other, its_weight in self._by_term.get(term, {}).items():
                cosines[other] += weight * its_weight
        alike = [(cosine, other) for other, cosine in cosines.items() if cosine >= ALIKE]
        return sorted(alike, key=lambda pair: (-pair[0], pair[1].id))

    def _add(self, candidate: Candidate) -> None:
        self.latest[candidate.topic] = candidate
        self._candidates.append(candidate)
        self._index(candidate)
        if len(self._candidates) > KEPT:
            oldest = self._candidates.popleft()
            self._unindex(oldest)
            if self.latest[oldest.topic] is oldest:
                del self.latest[oldest.topic]

    def _index(self, candidate: Candidate) -> None:
        for term, weight in _gist(candidate.profile).items():
            self._by_term.setdefault(term, {})[candidate] = weight

    def _unindex(self, candidate: Candidate) -> None:
        for term in _gist(candidate.profile):
            del self._by_term[term][candidate]
            if not self._by_term[term]:
                del self._by_term[term]


def _routine(profile: Profile, days: list[Profile]) -> Profile:
    """Each term at the weight that it had on enough of the days. Figures are all that changes in routine."""
    return {
        term: weight if term[0].isdigit() else sorted([day.get(term, 0) for day in days])[-ROUTINE_DAYS]
        for term, weight in profile.items()
    }


def _gist(profile: Profile) -> Profile:
    """Its first terms, which are the heaviest, without figures and as a vector of length 1."""
    gist = {term: weight for term, weight in islice(profile.items(), GIST) if not term[0].isdigit()}
    length = math.hypot(*gist.values()) or 1
    return {term: weight / length for term, weight in gist.items()}
