"""What counts as a word or phrase that a user wrote, as runs of tokens.

The search index and `Finder` both answer from these spellings alone, so they agree.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from monitor.text.matching import english, regional
from monitor.text.matching.characters import FOLDED
from monitor.text.matching.tokens import CAPITALS, PAUSE, tokenise

# Each spelling is one more pass over the index, so these bound how the variants multiply.
LONGEST_VARIED = 8  # tokens; a longer phrase is found only as it is spaced
MOST_VARIED = 3  # and so are the regional names of a word that has more than these
SHORTEST_JOINED = 4  # letters: "u s" is not "us"

DOTTED = re.compile(r"^[a-z](\.[a-z])+\.?$")
HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z](?![a-z]$))|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")  # but not LinkedIn
COMMON_ENDING = re.compile(r"(?<![A-Za-z])([a-z]{3,}|[A-Z]{7,})[^A-Za-z0-9]*$")
ACRONYM_ENDING = re.compile(r"(?<![A-Za-z])[A-Z]{2,6}(s?)[^A-Za-z0-9]*$")


class Spelling(NamedTuple):
    """A phrase is tokens parted by single spaces. An item must hold them in a row."""

    phrase: str
    needs: tuple[str, ...] = ()  # phrases that the item must also hold, anywhere
    unless: tuple[str, ...] = ()  # and those that it must not


@lru_cache(maxsize=2**14)
def spellings(word: str) -> tuple[Spelling, ...]:
    """An item has the word if any one fits. Nothing but punctuation has none."""
    word = " ".join(word.split())
    writings = [word, word.upper() if DOTTED.match(word) else HUMP.sub(" ", word)]
    found = [spelling for writing in dict.fromkeys(writings) for spelling in _spell(writing)]
    names = regional.renamings(word)
    for name in names:
        look_alikes = regional.names().look_alikes.get(name, ())
        unless = tuple(" ".join(tokenise(each).run.split()) for each in look_alikes)
        found += (spelling._replace(unless=unless) for spelling in _spell(name, len(names) <= MOST_VARIED))
    return tuple(dict.fromkeys(found))


def _spell(word: str, may_pause: bool = True) -> Iterator[Spelling]:
    text = tokenise(word)
    if not (tokens := text.run.split()):
        return
    is_shouted = word.isascii() and word.isupper() and " " in word
    needs = tuple(CAPITALS + each for each in text.acronyms if english.needs_capitals(each))
    for spaced in _with_pauses(tokens) if may_pause else [tokens]:
        for phrase in _inflected(spaced, word):
            yield Spelling(phrase, () if is_shouted else needs)
    for joined in _joined(tokens):
        yield from map(Spelling, _inflected(joined, word))


def _with_pauses(tokens: list[str]) -> Iterator[list[str]]:
    """As written, and with no pause. Chinese may also have one between two words: “一带一路”倡议."""
    yield tokens
    if len(bare := [token for token in tokens if token != PAUSE]) < len(tokens):
        yield bare
    for at in range(2, len(bare) - 1) if len(bare) <= LONGEST_VARIED else ():
        if _is_syllable(bare[at - 1]) and _is_syllable(bare[at]):
            yield [*bare[:at], PAUSE, *bare[at:]]


def _is_syllable(token: str) -> bool:
    """Of Chinese or Korean."""
    return "\u3400" <= token[0] <= "\ud7af" or "\U00020000" <= token[0] <= "\U000323af"


def _joined(tokens: list[str]) -> Iterator[list[str]]:
    """With two neighbours as one word: "cease fire" finds "ceasefire"."""
    for at in range(len(tokens) - 1) if len(tokens) <= LONGEST_VARIED else ():
        one = tokens[at] + tokens[at + 1]
        if one.isascii() and one.isalpha() and len(one) >= SHORTEST_JOINED:
            yield [*tokens[:at], one, *tokens[at + 2 :]]


def _inflected(tokens: list[str], word: str) -> list[str]:
    """The last token varies. A name gains only a plural: Target is not "targeted", nor Windows "window"."""
    *first, last = tokens
    word = word.translate(FOLDED)
    if acronym := ACRONYM_ENDING.search(word):
        endings = english.forms(last, singular=bool(acronym[1]), verb=False, shortest=2)
    else:
        is_common = bool(COMMON_ENDING.search(word))
        endings = english.forms(last, singular=is_common, verb=is_common)
        if last.endswith("s") and len(last) > SHORTEST_JOINED:
            endings.append(f"{last[:-1]} s")  # McDonalds finds McDonald's
    return [" ".join([*first, ending]) for ending in endings]
