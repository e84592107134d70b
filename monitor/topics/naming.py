"""Describing a topic by its own headlines and words."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from monitor.text.roles import MAYBE_NAME, NAME, PLACE
from monitor.text.script import HAN_RUN, has_han, simplified
from monitor.topics.topic import Member

KEYWORDS = 5
SAMPLE = 24  # members that stand for a big topic
SHORTNESS = 5  # terms added to a headline's length, so that a bare name does not win
UNTITLED = 0.4  # the start of a summary makes a poor headline, but a better one than a stray's title
LONGEST_NAME = 4  # words

# Over a heading's roles. The first word's capital says nothing, unless a name follows it.
_NAME_RUN = re.compile(b"(?:^%c(?=%c)|[%c%c])[%c%c]+" % (MAYBE_NAME, NAME, NAME, PLACE, NAME, PLACE))

# For a sample of a topic's members, oldest first: the weight of each term of its heading in the topic.
Weights = dict[Member, list[float]]


class _Heading(NamedTuple):
    headline: str
    terms: list[str]
    shown: list[str]
    roles: bytes


def sampled_every(members: int) -> int:
    return members // SAMPLE + 1


def headline(sample: Weights) -> Member:
    """The member whose title says most of what the topic says."""

    def fit(member: Member) -> float:
        weights = sample[member]
        said = sum(weights) / math.sqrt(len(weights) + SHORTNESS)
        return said if member.item.title else said * UNTITLED

    return max(sample, key=fit) if len(sample) > 1 else next(iter(sample))


def keywords(sample: Weights, lead: Member) -> list[str]:
    """The heaviest words of its headlines, each in the whole name that it is a part of, if any.

    They are written as `lead` writes them, or else as they first were.
    """
    members = dict.fromkeys([lead, *sample])
    headings = [_Heading(m.headline, m.terms.heading, m.terms.shown, m.terms.roles) for m in members]
    weights: dict[str, float] = {}
    written: dict[str, str] = {}
    for member, (_, terms, shown, _) in zip(reversed(members), reversed(headings), strict=True):
        weights.update(zip(terms[: len(shown)], sample[member], strict=False))
        written.update(zip(terms, shown, strict=False))
    heaviest = [
        term for term in sorted(weights, key=weights.__getitem__, reverse=True) if not term[0].isdigit()
    ]
    phrases = _phrases(headings)
    is_chinese = len(headings) > 1 and not headings[0].headline.isascii()
    titles = " ".join([heading.headline for heading in headings]) if is_chinese else ""
    chosen: list[str] = []
    for term in heaviest[: KEYWORDS + 3]:
        word = phrases.get(term) or _bare(written[term])
        if (word := _completed(word, titles, written.values()) if titles else word) not in chosen:
            chosen.append(word)
        if len(chosen) == KEYWORDS:
            break
    return chosen


def _phrases(headings: list[_Heading]) -> dict[str, str]:
    """By term, the names of several words. Where the headlines differ, the commonest has the term."""
    found: dict[tuple[str, ...], list[str]] = {}
    for heading in headings:
        for terms, phrase in _long_names(heading):
            found.setdefault(terms, []).append(phrase)
    phrases: dict[str, str] = {}
    for terms in sorted(found, key=lambda terms: (-len(found[terms]), len(terms))):
        if phrases.keys().isdisjoint(terms):
            phrases |= dict.fromkeys(terms, found[terms][0])
    return phrases


def _long_names(heading: _Heading) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each row of names with nothing but spaces between them, as its terms and as it was written."""
    headline, terms, shown, roles = heading
    for run in _NAME_RUN.finditer(roles, 0, len(shown)):
        start, end = run.span()
        for at in range(start + 1, end + 1):
            if (
                at == end
                or shown[at - 1] != _bare(shown[at - 1])
                or f"{shown[at - 1]} {shown[at]}" not in headline
            ):
                phrase = _bare(" ".join(shown[start:at]))
                if 1 < at - start <= LONGEST_NAME and not has_han(phrase):
                    yield tuple(terms[start:at]), phrase
                start = at


def _bare(word: str) -> str:
    return word[:-2] if word.endswith(("'s", "’s")) else word


def _completed(word: str, titles: str, words: Iterable[str]) -> str:
    """A segmenter cuts some Chinese names short. The topic's other headlines show what was lost."""
    if not HAN_RUN.match(word):
        return word
    for longer in words:
        if word in longer != word and 2 * titles.count(longer) > titles.count(word):
            return longer
    sequels = [rest[:2] for rest in titles.split(word)[1:]] if len(word) == 2 else []
    if len(sequels) < 3 or len(set(map(simplified, sequels))) == 1:
        return word
    lost = sequels[0][:1]
    return word + lost if HAN_RUN.match(lost) and all(s.startswith(lost) for s in sequels) else word
