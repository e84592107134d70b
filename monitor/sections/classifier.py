"""An item's votes for the sections, by a linear model of its terms that goes on learning from the stream.

The terms give its subject, where "world" stands for war and diplomacy. Where it happened then gives its
section: politics and society abroad are world news. So the same weights serve readers in any country.
"""

import math
from collections.abc import Sequence
from operator import mul

from monitor.item import SECTIONS, SectionName
from monitor.sections.places import Home, chances, countries_in, country_terms, placed
from monitor.sections.votes import NO_VOTES, Lessons, Votes
from monitor.sections.weights import UNIT, Shipped, TermWeights, load_shipped
from monitor.text.terms import Terms

SHORT = 8  # terms; a shorter text is no surer for each of them
RATE = 5
SURPRISE = 0.5  # the least error that is worth learning from
TRUST = 0.6  # the share of an item's vote that goes where it was filed
FILINGS = 2000  # under one section, after which all their counts are halved


class Classifier:
    def __init__(self, lessons: Lessons | None = None, shipped: Shipped | None = None) -> None:
        lessons = lessons or Lessons()
        self._weights = TermWeights(shipped or load_shipped(), lessons.weights)
        self._filings, self._countries = lessons.filings, lessons.countries
        self._homes: dict[str, Home] = {}

    def vote(self, terms: Terms, language: str, filed_under: SectionName | None) -> Votes:
        """They add up to about UNIT, or to less if no term is known. A filed item is also learned from."""
        title, summary = terms.title, terms.summary
        words = title + summary
        totals, scale = self._weights.total(words), scale_of(len(words))
        subjects = _softmax(totals or NO_VOTES, scale / UNIT)
        abroad = self._locate(countries_in(title, summary), language, subjects)
        shares = placed(subjects, abroad) if totals else [0.0] * len(SECTIONS)
        # A foreign publisher files the user's own country under world.
        if filed_under and not (filed_under == "world" and abroad == 0):
            error = self._error(subjects, language, abroad, filed_under)
            if max(error) > SURPRISE:
                change = [round(part * scale * RATE * UNIT) for part in error]
                self._weights.add(set(words).difference(country_terms()), change)
            shares = [share * (1 - TRUST) for share in shares]
            shares[SECTIONS.index(filed_under)] += TRUST
        return tuple([int(share * UNIT) for share in shares])

    def take_lessons(self) -> Lessons:
        """With only the weights that have changed since the last call."""
        return Lessons(self._weights.take_learned(), self._filings, self._countries)

    def _locate(self, countries: set[str], language: str, subjects: list[float]) -> float | None:
        if not countries:
            return None
        if language not in self._homes:
            self._homes[language] = Home(self._countries.setdefault(language, {}))
        home = self._homes[language]
        home.note(countries, subjects)
        return home.share_abroad(countries)

    def _error(
        self, subjects: list[float], language: str, abroad: float | None, filed_under: SectionName
    ) -> list[float]:
        """How far the subjects are from those that explain a filing.

        The guess is first tilted toward what these feeds usually file. Else a lone sport feed would teach
        that every word means sport.
        """
        filings = self._filings.setdefault(language, {})
        filings[filed_under] = filings.get(filed_under, 0) + 1
        if filings[filed_under] > FILINGS:
            filings.update({name: count / 2 for name, count in filings.items()})
        guess = [share * (filings.get(name, 0) + 1) for share, name in zip(subjects, SECTIONS, strict=True)]
        explaining = list(map(mul, guess, chances(SECTIONS.index(filed_under), abroad)))
        guessed, explained = sum(guess), sum(explaining)
        return [right / explained - made / guessed for right, made in zip(explaining, guess, strict=True)]


def scale_of(terms: int) -> float:
    return 1 / math.sqrt(max(terms, SHORT))


def _softmax(totals: Sequence[int], scale: float) -> list[float]:
    most = max(totals)
    odds = [math.exp((total - most) * scale) for total in totals]
    whole = sum(odds)
    return [each / whole for each in odds]
