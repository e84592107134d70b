"""Where news happens, and where the user's feeds are from. An election is politics there, and world news
anywhere else.
"""

import tomllib
from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files

import Stemmer

from monitor.item import SECTIONS

NOWHERE = "elsewhere"  # the country of places that have no entry of their own
MEMORY = 2000  # mentions of one country, after which all counts are halved
LEAST = 5  # mentions before any country is home
SHARE = 0.5  # of the leading country's mentions, which makes another one home too

POLITICS, WORLD, BUSINESS, SOCIETY = map(SECTIONS.index, ("politics", "world", "business", "society"))
ABROAD = {POLITICS: 0.85, SOCIETY: 0.85, BUSINESS: 0.2}  # the share of each that is world news abroad
AT_HOME = 0.7  # the share of war and diplomacy that is politics when it names no foreign country


class Home:
    """The countries that one language's everyday news names most."""

    def __init__(self, mentions: dict[str, float]) -> None:
        self._mentions = mentions
        self._most = max(mentions.values(), default=0)

    def note(self, countries: Collection[str], subjects: Sequence[float]) -> None:
        """War and diplomacy count for little, since they name other countries most."""
        mentions, weight = self._mentions, (1 - subjects[WORLD]) ** 2
        for country in countries:
            if country != NOWHERE:
                mentions[country] = mentions.get(country, 0) + weight / len(countries)
                self._most = max(self._most, mentions[country])
        if self._most > MEMORY:
            mentions.update({country: count / 2 for country, count in mentions.items()})
            self._most /= 2

    def share_abroad(self, countries: Collection[str]) -> float | None:
        """None if there are no countries, or home is not known yet."""
        if not countries or self._most < LEAST:
            return None
        bar = SHARE * self._most
        return sum([self._mentions.get(country, 0) < bar for country in countries]) / len(countries)


def countries_in(title: list[str], summary: list[str]) -> set[str]:
    """Those of the title, or else those of the summary."""
    country = country_terms().get
    return set(filter(None, map(country, title))) or set(filter(None, map(country, summary)))


def placed(subjects: Sequence[float], abroad: float | None) -> list[float]:
    """An item's share in each section, given that in each subject and how much of it is abroad."""
    sections = list(subjects)
    if abroad:
        for subject, share in ABROAD.items():
            moved = subjects[subject] * share * abroad
            sections[subject] -= moved
            sections[WORLD] += moved
    elif abroad is not None:
        sections[WORLD] -= subjects[WORLD] * AT_HOME
        sections[POLITICS] += subjects[WORLD] * AT_HOME
    return sections


@cache
def chances(section: int, abroad: float | None) -> tuple[float, ...]:
    """For each subject, the chance that it is filed under a section."""
    subjects = range(len(SECTIONS))
    return tuple(placed([other == subject for other in subjects], abroad)[section] for subject in subjects)


@cache
def country_terms() -> dict[str, str]:
    stem = Stemmer.Stemmer("english").stemWord
    listed = tomllib.loads(files(__package__).joinpath("countries.toml").read_text("utf-8"))
    return {stem(word): country for country, words in listed.items() for word in words.split()}
