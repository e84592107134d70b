"""A wave is a topic's latest reports that no push has covered. This weighs how fast and how new they are."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from operator import mul
from statistics import median
from typing import NamedTuple

from monitor.item import HOUR
from monitor.topics.topic import Member

SPAN = 6 * HOUR  # older reports are no part of a wave
NEW_ENOUGH = 0.25  # a report counts in full if this share of what it has in common with the others is new
STRAY = 0.5  # one that has less than this share of the usual in common with them counts for less
COUNTED = 0.7  # and below this weight it is not named in a push
CLOSE = 0.4  # the mean cosine of reports that all say one thing
AGREEMENT_POWER = 0.2
HEADLINE_HALF_LIFE = 2 * HOUR
SHORTNESS = 5  # terms added to a headline's length, so that the shortest does not always win
BARE = 0.4  # of the usual length; a shorter title is a tag or a label
ROUNDABOUT = 0.6  # the worth of a headline that asks, previews, explains or rounds up
PROFILE_TERMS = 40

_ROUNDABOUT = re.compile(
    r"[?？；]|\b(?:live|watch|why|(?:what|how) to|(?:expected|set) to|ahead of|if)\b"
    r"|直播|懶人包|一次看|[早晚]报",
    re.IGNORECASE,
)

Profile = dict[str, float]  # TF-IDF weights by term


class Novelty(NamedTuple):
    """A wave, set against what was known before it."""

    weights: dict[Member, float]  # from 0, for a stray or a repeat, to its publisher's weight
    words: Profile  # the terms that its reports share, each with the part of its weight that is new
    share: float  # of all that they have in common, the part that is new
    agreement: float  # a factor, 1 for reports that all say one new thing

    @property
    def reports(self) -> list[Member]:
        """Those that carry the news."""
        return [report for report, weight in self.weights.items() if weight >= COUNTED]


def pace(weights: Mapping[Member, float], now: float, half_life: float) -> float:
    """The number of publishers, each counted by its best report, which fades with age."""
    best: dict[str, float] = {}
    for report, weight in weights.items():
        publisher = report.item.publisher_key
        best[publisher] = max(best.get(publisher, 0), weight * fade(now - report.item.time, half_life))
    return sum(best.values())


def profile_of(vectors: Collection[Profile]) -> Profile:
    """The heaviest terms of their mean."""
    total: Profile = {}
    for vector in vectors:  # a dict's own operations are quick, and most terms are in one vector alone
        sums = {term: total[term] + vector[term] for term in total.keys() & vector.keys()}
        total |= vector
        total |= sums
    heaviest = sorted(total, key=total.__getitem__, reverse=True)[:PROFILE_TERMS]
    return {term: round(1000 * total[term] / len(vectors)) / 1000 for term in heaviest}


class Wave:
    def __init__(self, vectors: dict[Member, Profile], worth: Mapping[Member, float]) -> None:
        """`vectors` has each report's TF-IDF vector, of length 1, and `worth` its publisher's weight."""
        self._vectors, self._worth = vectors, worth
        self.profile = profile = profile_of(vectors.values())
        # For each report, the parts of its mean cosine to the others.
        size = len(vectors)
        self._common = {
            report: {
                term: vector[term] * others / (size - 1)
                for term in profile
                if term in vector and (others := size * profile[term] - vector[term]) > size / 1000
            }
            for report, vector in vectors.items()
        }

    def against(self, known: Profile) -> Novelty:
        """A term is new by as much as the wave uses it more than `known` does."""
        newness = {
            term: max(0, 1 - known[term] / value) if term in known else 1
            for term, value in self.profile.items()
            if value
        }
        whole = {report: sum(common.values()) for report, common in self._common.items()}
        new = {
            report: sum(map(mul, common.values(), map(newness.__getitem__, common)))
            for report, common in self._common.items()
        }
        share = _ratio(sum(new.values()), sum(whole.values()), 0 if known else 1)
        weights = {}
        # By language, because reports that were matched by meaning have few words in common.
        for reports in _by_language(self._vectors):
            usual = median(new[report] for report in reports)
            for report in reports:
                is_new = _ratio(new[report], whole[report], share) / NEW_ENOUGH
                weights[report] = min(1, is_new) * min(1, _ratio(new[report], STRAY * usual, 1))
                weights[report] *= self._worth[report]
        agreement = min(1, sum(new.values()) / len(new) / CLOSE) ** AGREEMENT_POWER
        return Novelty(weights, newness, share, agreement)

    def headline(self, novelty: Novelty, now: float) -> Member:
        """The report whose title has most of the new words. Later reports weigh more: they know more."""
        fades = {report: fade(now - report.item.time, HEADLINE_HALF_LIFE) for report in novelty.reports}
        said: defaultdict[str, float] = defaultdict(float)
        for report, faded in fades.items():
            for term, value in self._vectors[report].items():
                said[term] += faded * value * novelty.words.get(term, 0)

        shortest = BARE * median(len(report.terms.heading) for report in fades)

        def fit(report: Member) -> tuple[bool, bool, float]:
            terms = report.terms.heading
            tells = sum(said[term] for term in terms) * (fades[report] / (len(terms) + SHORTNESS)) ** 0.5
            tells *= ROUNDABOUT if _ROUNDABOUT.search(report.item.title) else 1
            return bool(report.terms.title), len(terms) >= shortest, tells

        return max(fades, key=fit)


def fade(seconds: float, half_life: float) -> float:
    return half_life / (half_life + abs(seconds))


def _ratio(part: float, whole: float, otherwise: float) -> float:
    return part / whole if whole else otherwise


def _by_language(reports: Iterable[Member]) -> Iterable[list[Member]]:
    groups = defaultdict(list)
    for report in reports:
        groups[report.language].append(report)
    return groups.values()
