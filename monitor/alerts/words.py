"""Matching the words of watchlists and mutes, in either Chinese script and on English word boundaries."""

import re

from monitor.alerts.settings import WordRule, Words
from monitor.item import Item
from monitor.text.script import HAN, fold

# A character of a script that puts spaces between words: not Chinese, kana or hangul.
_SPACED = f"[^\\W_{HAN}\u3040-\u30ff\uac00-\ud7af]"


def searchable(item: Item) -> str:
    return fold(f"{item.title}\n{item.summary}")


class Matcher:
    def __init__(self, rule: WordRule) -> None:
        self._any, self._all, self._none = (_patterns(words) for words in (rule.any, rule.all, rule.none))

    def words_in(self, text: str) -> list[str]:
        """The rule's words that a `searchable` text has; none unless the whole rule holds."""
        found = _found(self._any, text)
        if self._any and not found:
            return []
        required = _found(self._all, text)
        return [] if len(required) < len(self._all) or _found(self._none, text) else found + required


def _patterns(words: Words) -> dict[str, re.Pattern[str]]:
    patterns = {}
    for word in words:
        folded = " ".join(fold(word).split())
        # The literal comes first, so that the search can skip ahead to it.
        pattern = re.escape(folded)
        if re.match(_SPACED, folded[0]):
            pattern += f"(?<!{_SPACED}{pattern})"
        if re.match(_SPACED, folded[-1]):
            pattern += f"(?!{_SPACED})"
        patterns[word] = re.compile(pattern)
    return patterns


def _found(patterns: dict[str, re.Pattern[str]], text: str) -> list[str]:
    return [word for word, pattern in patterns.items() if pattern.search(text)]
