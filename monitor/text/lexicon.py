"""jieba's tokenizer, with its dictionary in one array and its search through that dictionary compiled.

As jieba keeps it, the dictionary takes 65 MB and a second to load, and the search is two thirds of the work.
A test holds the words to those of a plain tokenizer.
"""

import math
import warnings
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.imports import import_without
from monitor.system.jit import entry, inner
from monitor.system.table import EMPTY_TEXT, Bytes, Table, empty_table, extended, find
from monitor.text.roles import BETWEEN, MAYBE_NAME, NAME, PLACE, WORD

with warnings.catch_warnings(action="ignore"):  # of its syntax, on newer Pythons
    import_without("jieba", "pkg_resources")
    import jieba

BYTES_AN_ENTRY = 10  # of jieba's file, at least; each beginning of a word is an entry too
SPACE, NEWLINE, ZERO = b" \n0"

FIRST_CUT, LAST_CUT = 0x4E00, 0x9FD5  # the characters that jieba cuts, each three bytes of UTF-8
UNLISTED = -2  # in place of a role: a row of characters that the dictionary makes no words of

_PLACE_TAG, _PERSON_TAG, _FIRM_TAG, _FOREIGNER_TAG, _FAMOUS_TAG = map(
    int.from_bytes, (b"ns", b"nr", b"nt", b"nrt", b"nrfg")
)
PERSON_LENGTH, PERSON_USES = 3, 10  # shorter or rarer "people" are mostly ordinary words

Span = tuple[int, int, int]  # where it starts and ends, and its role

_STEP = np.dtype([("score", "f8"), ("last", "i8")])  # jieba's route, for one character
_ENTRY = np.dtype([("key", "i8"), ("count", "i4"), ("tag", "u4")])  # the tag's letters are its bytes


class _Entries(NamedTuple):
    table: Table


class _Room(NamedTuple):
    """For cutting one text."""

    steps: Table
    spans: NDArray[np.int64]  # three numbers each

    @classmethod
    def of(cls, characters: int) -> Self:
        return by_reference(cls(np.empty(characters + 1, _STEP), np.empty(3 * characters, np.int64)))


class Lexicon:
    """What jieba calls FREQ: how often each word is used. A mere beginning of a word has 0."""

    def __init__(self, dictionary: bytes, spare: int) -> None:
        self.entries = by_reference(_Entries(empty_table(len(dictionary) // BYTES_AN_ENTRY + spare, _ENTRY)))
        self.total = _load(self.entries, np.frombuffer(dictionary, np.uint8))
        self._counts = self.entries.table["count"]

    def get(self, word: str, default: int = 0) -> int:
        row = _row_of(self.entries, _utf8(word), False)
        return default if row < 0 else self._counts.item(row)

    def role_of(self, word: str) -> int:
        return _role_of(self.entries, _utf8(word), len(word))

    def __contains__(self, word: str) -> bool:
        return self.get(word, -1) >= 0

    def __setitem__(self, word: str, count: int) -> None:
        self._counts[_row_of(self.entries, _utf8(word), True)] = count


class Tokenizer(jieba.Tokenizer):
    def __init__(self, own_words: list[str]) -> None:
        super().__init__()
        with self.get_dict_file() as file:
            self.FREQ = Lexicon(file.read(), spare=sum(map(len, own_words)))
        self.total, self.initialized = self.FREQ.total, True
        self._room = _Room.of(0)
        for word in own_words:
            self.add_word(word)

    def get_DAG(self, sentence: str) -> None:
        """`calc` finds the words that begin at each character as it goes."""

    def calc(self, sentence: str, DAG: None, route: dict[int, object]) -> None:
        steps = np.empty(len(sentence) + 1, _STEP)
        _find_route(self.FREQ.entries, _utf8(sentence), self.total, steps)
        route.update(enumerate(steps.tolist()))

    def spans(self, text: str) -> Iterator[Span]:
        """The dictionary's words of two or more characters, as `cut` takes them, and what lies between."""
        if len(text) >= len(self._room.steps):
            self._room = _Room.of(2 * len(text))
        found = _find_spans(self.FREQ.entries, _utf8(text), self.total, self._room)
        numbers = iter(self._room.spans[: 3 * found].tolist())
        return zip(numbers, numbers, numbers, strict=True)


def _utf8(text: str) -> Bytes:
    return np.frombuffer(text.encode(errors="replace"), np.uint8)


@inner
def _begins_character(text: Bytes, at: int) -> bool:
    """In UTF-8. The end of the text counts too."""
    return at == len(text) or text[at] & 0xC0 != 0x80


@entry
def _load(s: _Entries, lines: Bytes) -> int:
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


@inner
def _key(word: Bytes) -> int:
    key = EMPTY_TEXT
    for byte in word:
        key = extended(key, byte)
    return key


@entry
def _row_of(s: _Entries, word: Bytes, make: bool) -> int:
    """-1 if it has none."""
    key = _key(word)
    row = find(s.table, key)
    if make:
        s.table[row].key = key
    return row if s.table[row].key else -1


@entry
def _role_of(s: _Entries, word: Bytes, length: int) -> int:
    """By its part of speech."""
    found = s.table[find(s.table, _key(word))]
    is_person = found.tag == _PERSON_TAG and length >= PERSON_LENGTH and found.count >= PERSON_USES
    if is_person or found.tag == _FIRM_TAG or found.tag == _FOREIGNER_TAG or found.tag == _FAMOUS_TAG:
        return NAME
    return PLACE if found.tag == _PLACE_TAG else WORD if found.count else MAYBE_NAME


@entry
def _find_route(s: _Entries, text: Bytes, total: int, steps: Table) -> None:
    """From each character on: the log chance of the likeliest words, and where the first of them ends."""
    first, whole = len(steps) - 1, math.log(total)
    steps[first].score = steps[first].last = 0
    for start in range(len(text) - 1, -1, -1):
        if not _begins_character(text, start):
            continue
        first -= 1
        key, last, best, step = EMPTY_TEXT, first, -math.inf, steps[first]
        step.score, step.last = steps[first + 1].score - whole, first  # unless a word begins here
        for at in range(start, len(text)):
            key = extended(key, text[at])
            if _begins_character(text, at + 1):
                found = s.table[find(s.table, key)]
                if not found.key:
                    break
                score = math.log(found.count) - whole + steps[last + 1].score if found.count else -math.inf
                if found.count and score >= best:
                    best, step.score, step.last = score, score, last
                last += 1


@entry
def _find_spans(s: _Entries, text: Bytes, total: int, room: _Room) -> int:
    """Returns their number."""
    found = at = position = 0
    while at < len(text):
        is_cut, begin, start = _is_cut(text, at), at, position
        while at < len(text) and not (_begins_character(text, at) and _is_cut(text, at) != is_cut):
            position += _begins_character(text, at)
            at += 1
        if is_cut:
            _find_route(s, text[begin:at], total, room.steps[: position - start + 1])
            found = _follow_route(s, text[begin:at], start, room, found)
        else:
            found = _note(room, found, start, position, BETWEEN)
    return found


@inner
def _is_cut(text: Bytes, at: int) -> bool:
    if text[at] & 0xF0 != 0xE0:
        return False
    return FIRST_CUT <= (text[at] & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | text[at + 2] & 0x3F <= LAST_CUT


@inner
def _follow_route(s: _Entries, run: Bytes, offset: int, room: _Room, found: int) -> int:
    steps, start = room.steps, 0
    while 3 * start < len(run):
        end = steps[start].last + 1
        is_word = end > start + 1
        while not is_word and 3 * end < len(run) and steps[end].last == end:
            end += 1
        word = run[3 * start : 3 * end]
        # Characters that the route parted stay apart, if together they are a word.
        if is_word or (end > start + 1 and not s.table[find(s.table, _key(word))].count):
            role = _role_of(s, word, end - start) if is_word else UNLISTED
            found = _note(room, found, offset + start, offset + end, role)
        start = end
    return found


@inner
def _note(room: _Room, found: int, start: int, end: int, role: int) -> int:
    room.spans[3 * found], room.spans[3 * found + 1], room.spans[3 * found + 2] = start, end, role
    return found + 1
