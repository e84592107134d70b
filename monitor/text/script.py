"""Writing systems: one form for Simplified and Traditional, full-width and half-width, upper and lower."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencc import OpenCC

HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0002ffff"
HAN_RUN = re.compile(f"[{HAN}]+")
_LATIN_WORD = re.compile("[A-Za-z]+")
_LONGEST_BARE_NAME = 3  # words


class _SimplifiedCharacters(dict[int, str]):
    """A `str.translate` table that asks OpenCC about each character once.

    Character by character, a word folds the same way in every sentence, and keeps its length.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = _converter().convert(character) if HAN_RUN.match(character) else character
        return self[code]


@cache
def _converter() -> "OpenCC":
    from opencc import OpenCC  # slow to import, and search does without it

    return OpenCC("t2s")


_SIMPLIFIED = _SimplifiedCharacters()


def has_han(text: str) -> bool:
    return not text.isascii() and bool(HAN_RUN.search(text))


def simplified(text: str) -> str:
    return text if text.isascii() else _simplified(text)


@lru_cache(4)  # several steps ask for one item's title and lead
def _simplified(text: str) -> str:
    return text.translate(_SIMPLIFIED)


def normal(text: str) -> str:
    """NFKC. In these two steps it is eight times as quick on Chinese, which has nothing to compose."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text))


def fold(text: str) -> str:
    """The form in which the topic model compares words."""
    return simplified(normal(text).casefold())


def language(text: str) -> str:
    """'zh' when Chinese characters outnumber Latin words, else 'en'."""
    if not has_han(text):
        return "en"
    return "zh" if sum(map(len, HAN_RUN.findall(text))) > len(_LATIN_WORD.findall(text)) else "en"


def is_wording_in(its_language: str, headline: str) -> bool:
    """Whether a headline was really written in its `language`: Chinese sites print Latin names too."""
    if its_language == "zh":
        return True
    return not has_han(headline) and len(_LATIN_WORD.findall(headline)) > _LONGEST_BARE_NAME
