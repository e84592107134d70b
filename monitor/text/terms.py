"""Cutting English, Chinese and mixed text into terms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse
from operator import add, itemgetter
from typing import TYPE_CHECKING, NamedTuple, Self

import Stemmer

from monitor.text.roles import BETWEEN, NAME, PAIR, in_context, role_of
from monitor.text.script import HAN, HAN_RUN, fold, has_han, language, normal, simplified
from monitor.text.settings import TextSettings
from monitor.text.stop_words import STOP_WORDS, foreign_languages, foreign_small_words

if TYPE_CHECKING:
    from monitor.text.chinese import Segmenter

_LETTER = rf"[^\W_{HAN}]"
_WORD = rf"{_LETTER}++(?:[.,'’]{_LETTER}++)*+"
_SUBJECT = re.compile(
    f"([{HAN}]{{3,4}})[：:]"
)  # a firm or a speaker, whose name may be made of ordinary words


# A lead's first words say what happened; the rest adds cost and nothing else.
MOST_WORDS = 40
MOST_CHARACTERS = 400
MOST_CHINESE_CHARACTERS = 100
KEPT_WORDS = 16_000  # so that a common word is worked out once

PackedTerms = tuple[bytes, bytes, bytes, bytes]  # the arguments of Terms.unpacked


class Encoded(NamedTuple):
    """Terms as compiled code reads them."""

    text: bytes  # those of the title and then the summary, each followed by a tab
    in_title: int
    in_summary: int


@dataclass(slots=True, init=False)
class Terms:
    """An item's terms in the order of the text, each once in a list.

    The lists are kept as UTF-8, in a fraction of the memory, and split at each use. Tabs part the terms,
    because a phrase from the user's dictionary is shown with its spaces.
    """

    _title: bytes
    _summary: bytes
    _shown: bytes
    roles: bytes  # of each term of `both`, as in text/roles.py; without any, all are plain words

    def __init__(
        self, title: Iterable[str], summary: Iterable[str], shown: Iterable[str], roles: bytes = b""
    ) -> None:
        self._title, self._summary, self._shown = _joined(title), _joined(summary), _joined(shown)
        self.roles = roles

    def __bool__(self) -> bool:
        return bool(self._title or self._summary)

    @property
    def title(self) -> list[str]:
        """Its words, then its pairs of Chinese characters."""
        return _split(self._title)

    @property
    def summary(self) -> list[str]:
        return _split(self._summary)

    @property
    def shown(self) -> list[str]:
        """The title's words, or without one the summary's, as the item wrote them."""
        return _split(self._shown)

    @property
    def both(self) -> list[str]:
        return self.title + self.summary

    @property
    def heading(self) -> list[str]:
        """The terms that a topic can be named by. They begin with those of `shown`."""
        return _split(self._title or self._summary)

    def encoded(self) -> Encoded:
        title, summary = self._title and self._title + b"\t", self._summary and self._summary + b"\t"
        return Encoded(title + summary, title.count(b"\t"), summary.count(b"\t"))

    def packed(self) -> PackedTerms:
        return self._title, self._summary, self._shown, self.roles

    @classmethod
    def unpacked(cls, title: bytes, summary: bytes, shown: bytes, roles: bytes) -> Self:
        terms = cls.__new__(cls)
        terms._title, terms._summary, terms._shown, terms.roles = title, summary, shown, roles
        return terms


def _joined(terms: Iterable[str]) -> bytes:
    return "\t".join(terms).encode()


def _split(terms: bytes) -> list[str]:
    return terms.decode().split("\t") if terms else []


# Its term, how it was written, its role, and whether it is a small word of some other language.
# A named tuple takes several times as long to make.
Word = tuple[str, str, int, bool]
_TERM, _WRITTEN, _ROLE, _FOREIGN = map(itemgetter, range(4))


class Analyser:
    def __init__(self, settings: TextSettings) -> None:
        self._settings = settings
        self._stop_words = STOP_WORDS | {fold(word) for word in settings.stop_words}
        # jieba keeps the Chinese entries of the dictionary whole; this pattern keeps the others.
        self._phrases = {fold(entry).strip() for entry in settings.dictionary if not has_han(entry)} - {""}
        longest_first = sorted(self._phrases, key=len, reverse=True)
        whole = "".join(rf"(?i:{re.escape(phrase)})(?!{_LETTER})|" for phrase in longest_first)
        self._other_words = re.compile(whole + _WORD).findall
        self._stemmer = Stemmer.Stemmer("english", 0)
        self._word = lru_cache(KEPT_WORDS)(self._word_uncached)

    def words(self, text: str) -> list[tuple[str, str]]:
        """Each word that is no stop word, as its term and as it was written."""
        return [word[:2] for word in self._words(text, ())]

    def terms(self, title: str, summary: str, names: Sequence[str] = ()) -> Terms:
        """`names` are Chinese names to keep whole."""
        title = title[:MOST_CHARACTERS]
        length = MOST_CHINESE_CHARACTERS if language(summary[:40]) == "zh" else MOST_CHARACTERS
        words = _by_term(self._words(title, names)[:MOST_WORDS])
        if subject := _SUBJECT.match(title):
            term = simplified(subject[1])
            words = {term: (term, subject[1], NAME, False)} | {
                key: word for key, word in words.items() if key not in term
            }
        lead = list(_by_term(self._words(summary[:length], names)).values())[:MOST_WORDS]
        pairs = list(filterfalse(self._stop_words.__contains__, _character_pairs(title)))
        in_title = words | dict.fromkeys(pairs[:MOST_WORDS])
        return Terms(
            title=in_title,
            summary=map(_TERM, lead),
            shown=map(_WRITTEN, words.values() if in_title else lead),
            roles=in_context(map(_ROLE, words.values())).ljust(len(in_title), bytes([PAIR]))
            + in_context(map(_ROLE, lead)),
        )

    def _words(self, text: str, names: Sequence[str]) -> list[Word]:
        text = normal(text)
        if has_han(text):
            found, others = self._mixed_words(text, names)
        else:
            others = self._other_words(text)
            found = list(filter(None, map(self._word, others)))
        if any(map(_FOREIGN, found)):
            small = foreign_small_words(others)
            return [word for word in found if _WRITTEN(word) not in small]
        return found

    def _mixed_words(self, text: str, names: Sequence[str]) -> tuple[list[Word], list[str]]:
        """Also those that are not Chinese, stop words too, as they were written."""
        found: list[Word] = []
        others, folded = [], simplified(text)
        for start, end, role in self._segmenter.cut(folded, names):
            if role != BETWEEN:
                if (term := folded[start:end]) not in self._stop_words:
                    found.append((term, text[start:end], role, False))
            elif written := self._other_words(text[start:end]):
                found += filter(None, map(self._word, written))
                others += written
        return found, others

    def _word_uncached(self, written: str) -> Word | None:
        if written.casefold() in self._phrases:
            return written.casefold().replace(" ", "_"), written, NAME, False
        word = written.casefold().replace("’", "'").removesuffix("'s")
        if word in self._stop_words or len(word) == 1 or written in ("us", "Us"):  # but not "US"
            return None
        term = self._stemmer.stemWord(word.replace("," if written[0].isdigit() else ".", ""))
        return (term, written, role_of(written), bool(foreign_languages(written))) if term else None

    @cached_property
    def _segmenter(self) -> "Segmenter":
        """Loaded at the first Chinese text."""
        from monitor.text.chinese import Segmenter

        return Segmenter([*map(fold, self._settings.dictionary)], map(fold, self._settings.stop_words))


def _by_term(words: list[Word]) -> dict[str, Word]:
    return dict(zip(map(_TERM, words), words, strict=True))


def _character_pairs(text: str) -> list[str]:
    """Pairs match names that a dictionary lacks or cuts differently in different sentences."""
    if not has_han(text):
        return []
    return [pair for run in HAN_RUN.findall(simplified(normal(text))) for pair in map(add, run, run[1:])]
