"""What a publisher repeats from item to item, learned from the stream itself.

Each item leaves fingerprints of its pieces. Their counts over the latest items are the whole
state, so a restart that counts the stored fingerprints again cleans text exactly as before.
"""

import re
from array import array
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from monitor.text.script import HAN

MEMORY = 10_000  # items; no more than the sampler remembers, since their fingerprints are stored with its own
REPEATS = 3  # a piece is boilerplate once its publisher has used it this often
TAG_PAGES = 3  # an ending marks tag pages once it has followed this many bare tags
TAG_SHARE = 0.6  # and hardly anything else
TAG_LENGTH = 8  # in Chinese characters; another word counts as three
TAG_TITLE_LENGTH = 15  # the same, for all that comes before the ending
BARE_LENGTH = 11  # the same, for a title that has no such ending
BARE_SHARE = 0.03  # of a publisher's items
LABEL_REPEATS = 8  # more than a name in the news has as a word of its own in short titles
SIGNATURE_SHARE = 0.9
EDGE_PIECES = 3  # bylines and footers sit within this many pieces of a summary's ends

_TITLE_BREAK = re.compile(rf" ?[|｜丨] ?|\d{{0,2}}／|(?<=】)|(?:(?<=[{HAN}」》！？])| )[-–—] ")
_TITLE_SIGN = re.compile("[|｜丨／】–—-]")  # every break has one, and these are quick to scan for
_SENTENCE_ENDS = "。！？）〕】…"  # each is given a line's end to break at
_SUMMARY_BREAK = re.compile(
    rf"[\n# ](?:(?<=\n)|(?:(?<=#)|(?<=[{HAN}] ))(?=[{HAN}])|(?<=[.!?\]] )|(?<= )[|—] )"
)
_DIGITS = re.compile(r"\d+")
_ENDING = re.compile(rf"(?:[{HAN}].{{0,3}}|(?<=\W)[^\W{HAN}]+\W+[^\W{HAN}]+)\W*$")
_CLAUSE_END = re.compile(rf" ?[|｜]|[-–—] | (?=[{HAN}])|(?<=[{HAN}]) ")
_ONE_WORD = re.compile(r"[A-Za-z]+")
_FOREIGN_WORD = re.compile(rf"[^\s{HAN}]+ ?")


class Cleaned(NamedTuple):
    title: str
    summary: str
    fingerprints: list[int]


class Boilerplate:
    def __init__(self, history: Iterable[list[int]] = ()) -> None:
        """`history` holds the fingerprints of earlier items, oldest first."""
        self._counts: dict[int, int] = {}
        self._history: deque[Sequence[int]] = deque()
        for fingerprints in deque(history, MEMORY):
            self._learn(fingerprints)

    def clean(self, title: str, summary: str, publisher: str | None) -> Cleaned:
        """The text without its boilerplate: nothing at all for a tag page. The item is learned from too."""
        echoes = bool(title) and summary.startswith(title)
        if title and title in summary:
            summary = summary.replace(title, "。", 1).strip("。 ")
        if not publisher:
            self._learn([])
            return Cleaned(title, summary, [])
        salt = crc32(publisher.encode())
        prints = [salt]

        def is_own(piece: str) -> bool:
            prints.append(crc32(piece.encode(), salt))
            return self._counts.get(prints[-1], 0) < REPEATS

        kept = [piece for piece in _title_pieces(title) if piece and is_own(piece)]
        if summary:
            pieces = _summary_pieces(summary)
            summary = " ".join(
                piece
                for at, piece in enumerate(pieces)
                if EDGE_PIECES <= at < len(pieces) - EDGE_PIECES
                or (piece and is_own(_DIGITS.sub("0", piece)))
            )
        own = " ".join(kept)
        if (echoes or not summary) and (
            self._has_tag_ending(title, salt, prints)
            or (own != title and self._has_tag_ending(own, salt, prints))
            or (not summary and self._is_bare_tag(own, echoes, salt, prints))
        ):
            own = summary = ""
        self._learn(prints)
        return Cleaned(own, summary, prints)

    def _learn(self, fingerprints: list[int]) -> None:
        counts = self._counts
        self._history.append(array("I", fingerprints))  # a third of the memory
        for fingerprint in fingerprints:
            counts[fingerprint] = counts.get(fingerprint, 0) + 1
        for fingerprint in self._history.popleft() if len(self._history) > MEMORY else ():
            counts[fingerprint] -= 1
            if not counts[fingerprint]:
                del counts[fingerprint]

    def _is_bare_tag(self, title: str, echoes: bool, salt: int, prints: list[int]) -> bool:
        """One word reports nothing. Nor do a few, if a search engine lists many such pages of the site."""
        if echoes and len(title) <= 3 * BARE_LENGTH and self._own_length(title, salt, prints) <= BARE_LENGTH:
            prints.append(crc32(b"bare", salt + 2))
            tags, items = self._counts.get(prints[-1], 0), self._counts.get(salt, 0)
            if max(TAG_PAGES, BARE_SHARE * items) <= tags < SIGNATURE_SHARE * items:
                return True
        return bool(_ONE_WORD.fullmatch(title))

    def _own_length(self, title: str, salt: int, prints: list[int]) -> int:
        """Without the labels that the site sets beside its Chinese tags, such as 關鍵字 or 第2頁."""
        length = 0
        for word in title.split():
            if not word.isascii():
                prints.append(crc32(_DIGITS.sub("0", word).encode(), salt + 3))
            if word.isascii() or self._counts.get(prints[-1], 0) < LABEL_REPEATS:
                length += _length(word)
        return length

    def _has_tag_ending(self, title: str, salt: int, prints: list[int]) -> bool:
        """A tag page is a few words, and an ending that this publisher keeps for such titles."""
        ending = _ENDING.search(title, max(0, len(title) - 32))
        if not ending:
            return False
        used = crc32(ending[0].encode(), salt + 1)
        after_tag, rest = used ^ 1, title[: ending.start()]
        prints.append(used)
        if _length(rest) > TAG_TITLE_LENGTH:
            return False
        if _length(_CLAUSE_END.split(rest, 1)[0]) <= TAG_LENGTH:
            prints.append(after_tag)
        tags, uses, items = (self._counts.get(key, 0) for key in (after_tag, used, salt))
        # An ending that every item has is the publisher's name, however short its headlines are.
        return tags >= max(TAG_PAGES, TAG_SHARE * uses) and uses < SIGNATURE_SHARE * items


def _title_pieces(title: str) -> list[str]:
    return _TITLE_BREAK.split(title) if _TITLE_SIGN.search(title) else [title]


def _summary_pieces(summary: str) -> list[str]:
    for end in _SENTENCE_ENDS:
        summary = summary.replace(end, end + "\n")
    return _SUMMARY_BREAK.split(summary)


def _length(text: str) -> int:
    return len(_FOREIGN_WORD.sub("...", text))
