"""Cutting Chinese into words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from monitor.text.lexicon import UNLISTED, Span, Tokenizer, jieba
from monitor.text.roles import BETWEEN, NAME, PLACE
from monitor.text.script import HAN_RUN

KEPT_GUESSES = 10_000  # names come again and again
# Places that the dictionary lacks, or takes for something else.
_PLACES = """
基隆 新北 台北 桃园 新竹 苗栗 台中 彰化 南投 云林 嘉义 台南 高雄 屏东 宜兰 花莲 台东 澎湖 金门 马祖 北市
阿富汗 巴西 墨西哥 乌克兰 以色列 黎巴嫩 加萨 加沙 南韩 北韩 纽西兰 义大利 澳洲 印尼 沙乌地
"""


class Segmenter:
    def __init__(self, names: Sequence[str], other_words: Iterable[str]) -> None:
        self._jieba = Tokenizer([*names, *other_words])
        self._lexicon = self._jieba.FREQ
        chinese_names = filter(HAN_RUN.fullmatch, names)
        self._roles = dict.fromkeys(_PLACES.split(), PLACE) | dict.fromkeys(chinese_names, NAME)
        self._guess = lru_cache(KEPT_GUESSES)(self._guess_uncached)

    def cut(self, text: str, names: Sequence[str]) -> list[Span]:
        """The words of two or more characters in Simplified text, with these names kept whole.

        What is not Chinese comes as spans whose role is BETWEEN.
        """
        spans: list[Span] = []
        for start, end, role in self._jieba.spans(text):
            if role == UNLISTED:
                spans += [(start + at, start + stop, role) for at, stop, role in self._guess(text[start:end])]
            else:
                spans.append((start, end, self._roles.get(text[start:end], role)))
        for name in names:
            start = -len(name)
            while (start := text.find(name, start + len(name))) >= 0:
                spans = self._with_name(spans, text, start, start + len(name))
        return spans

    def _guess_uncached(self, characters: str) -> tuple[Span, ...]:
        """jieba's hidden Markov model finds the words that no dictionary has."""
        ends = accumulate(map(len, jieba.finalseg.cut(characters)), initial=0)
        return tuple(self._word(characters, start, end) for start, end in pairwise(ends) if end > start + 1)

    def _word(self, text: str, start: int, end: int) -> Span:
        word = text[start:end]
        return start, end, self._roles.get(word) or self._lexicon.role_of(word)

    def _with_name(self, spans: list[Span], text: str, start: int, end: int) -> list[Span]:
        """Make a word of a name, unless that would cut through a word of the dictionary."""
        kept = [(start, end, NAME)]
        for span in spans:
            begin, stop, role = span
            if stop <= start or end <= begin or role == BETWEEN:
                kept.append(span)
            elif begin < start or end < stop:
                if self._lexicon.get(text[begin:stop]):
                    return spans
                kept += [self._word(text, at, to) for at, to in ((begin, start), (end, stop)) if to > at + 1]
        return sorted(kept)
