"""jieba's tokenizer, with its dictionary in one array and its search through that dictionary compiled.

As jieba keeps it, the dictionary takes 65 MB and a second to load, and the search is two thirds of the work.
A test holds the words to those of a plain tokenizer.
"""

import math
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.imports import import_without
from monitor.system.jit import entry, inner
from monitor.system.table import EMPTY_TEXT, Table, empty_table, extended, find

with warnings.catch_warnings(action="ignore"):  # of its syntax, on newer Pythons
    import_without("jieba", "pkg_resources")
    import jieba

BYTES_AN_ENTRY = 10  # of jieba's file, at least; each beginning of a word is an entry too
SPACE, NEWLINE, ZERO = b" \n0"

_ENTRY = np.dtype([("key", "i8"), ("count", "i4"), ("tag", "u4")])  # the tag's letters are its bytes


class _Entries(NamedTuple):
    table: Table


class Lexicon:
    """What jieba calls FREQ: how often each word is used. A mere beginning of a word has 0."""

    def __init__(self, dictionary: bytes, spare: int) -> None:
        self.entries = by_reference(_Entries(empty_table(len(dictionary) // BYTES_AN_ENTRY + spare, _ENTRY)))
        self.total = _load(self.entries, dictionary)
        self._counts, self._tags = self.entries.table["count"], self.entries.table["tag"]

    def get(self, word: str, default: int = 0) -> int:
        row = _row_of(self.entries, word.encode(), False)
        return default if row < 0 else self._counts.item(row)

    def part_of_speech(self, word: str) -> str:
        row = _row_of(self.entries, word.encode(), False)
        return "" if row < 0 else self._tags.item(row).to_bytes(4).lstrip(b"\0").decode()

    def __contains__(self, word: str) -> bool:
        return self.get(word, -1) >= 0

    def __setitem__(self, word: str, count: int) -> None:
        self._counts[_row_of(self.entries, word.encode(), True)] = count


class Tokenizer(jieba.Tokenizer):
    def __init__(self, own_words: list[str]) -> None:
        super().__init__()
        with self.get_dict_file() as file:
            self.FREQ = Lexicon(file.read(), spare=sum(map(len, own_words)))
        self.total, self.initialized = self.FREQ.total, True
        for word in own_words:
            self.add_word(word)

    def get_DAG(self, sentence: str) -> None:
        """`calc` finds the words that begin at each character as it goes."""

    def calc(self, sentence: str, DAG: None, route: dict[int, tuple[float, int]]) -> None:
        scores, ends = np.empty(len(sentence) + 1), np.empty(len(sentence), np.int64)
        _find_route(self.FREQ.entries, sentence.encode(), self.total, scores, ends)
        route.update(enumerate(zip(scores.tolist(), ends.tolist(), strict=False)))


@inner
def _begins_character(text: bytes, at: int) -> bool:
    """In UTF-8. The end of the text counts too."""
    return at == len(text) or text[at] & 0xC0 != 0x80


@entry
def _load(s: _Entries, lines: bytes) -> int:
    """Each line has a word, its count and its tag. Returns the sum of the counts."""
    total = column = row = count = tag = 0
    key = EMPTY_TEXT
    for at in range(len(lines)):
        if lines[at] == NEWLINE:
            s.table[row].count, s.table[row].tag = count, tag
            total += count
            key, column, count, tag = EMPTY_TEXT, 0, 0, 0
        elif lines[at] <= SPACE:
            column += 1
        elif column == 0:
            key = extended(key, lines[at])
            if _begins_character(lines, at + 1):
                row = find(s.table, key)
                s.table[row].key = key
        elif column == 1:
            count = 10 * count + lines[at] - ZERO
        else:
            tag = tag << 8 | lines[at]
    return total


@entry
def _row_of(s: _Entries, word: bytes, make: bool) -> int:
    """-1 if it has none."""
    key = EMPTY_TEXT
    for at in range(len(word)):
        key = extended(key, word[at])
    row = find(s.table, key)
    if make:
        s.table[row].key = key
    return row if s.table[row].key else -1


@entry
def _find_route(
    s: _Entries, text: bytes, total: int, scores: NDArray[np.float64], ends: NDArray[np.int64]
) -> None:
    """From each character on: the log chance of the likeliest words, and where the first of them ends."""
    first, whole = len(ends), math.log(total)
    scores[first] = 0
    for start in range(len(text) - 1, -1, -1):
        if not _begins_character(text, start):
            continue
        first -= 1
        key, last, best = EMPTY_TEXT, first, -math.inf
        scores[first], ends[first] = scores[first + 1] - whole, first  # unless a word begins here
        for at in range(start, len(text)):
            key = extended(key, text[at])
            if _begins_character(text, at + 1):
                found = s.table[find(s.table, key)]
                if not found.key:
                    break
                score = math.log(found.count) - whole + scores[last + 1] if found.count else -math.inf
                if found.count and score >= best:
                    best, scores[first], ends[first] = score, score, last
                last += 1
