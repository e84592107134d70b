"""Cutting Chinese into words."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from monitor.text.lexicon import Tokenizer
from monitor.text.roles import MAYBE_NAME, NAME, PLACE, WORD

_PROPER_NOUNS = {"ns": PLACE, "nt": NAME, "nrt": NAME, "nrfg": NAME}  # by jieba's part of speech
# Its "people" count only from this length and this many uses: the others are mostly ordinary words.
_PERSON, PERSON_LENGTH, PERSON_USES = "nr", 3, 10
# Places that the dictionary lacks, or takes for something else.
_PLACES = """
基隆 新北 台北 桃园 新竹 苗栗 台中 彰化 南投 云林 嘉义 台南 高雄 屏东 宜兰 花莲 台东 澎湖 金门 马祖 北市
阿富汗 巴西 墨西哥 乌克兰 以色列 黎巴嫩 加萨 加沙 南韩 北韩 纽西兰 义大利 澳洲 印尼 沙乌地
"""


class Segmenter:
    def __init__(self, names: Sequence[str], other_words: Iterable[str]) -> None:
        self._jieba = Tokenizer([*names, *other_words])
        self._lexicon = self._jieba.FREQ
        self._roles = dict.fromkeys(_PLACES.split(), PLACE) | dict.fromkeys(names, NAME)

    def cut(self, run: str, names: Sequence[str]) -> list[str]:
        """The words of a run of Simplified characters, with these names kept whole."""
        words = self._jieba.lcut(run)
        for name in names:
            if name in run and name not in words:
                words = self._mended(words, run.index(name), name)
        return words

    def role_of(self, word: str) -> int:
        tag, uses = self._lexicon.part_of_speech(word), self._lexicon.get(word)
        if tag == _PERSON and len(word) >= PERSON_LENGTH and uses >= PERSON_USES:
            return self._roles.get(word, NAME)
        return self._roles.get(word) or _PROPER_NOUNS.get(tag, WORD if uses else MAYBE_NAME)

    def _mended(self, words: list[str], start: int, name: str) -> list[str]:
        """Make a word of the name, unless that would cut through a word of the dictionary."""
        end, before, after = start + len(name), [], []
        for word, stop in zip(words, accumulate(map(len, words)), strict=True):
            begin = stop - len(word)
            if (begin < start < stop or begin < end < stop) and self._lexicon.get(word):
                return words
            if begin < start:
                before.append(word[: start - begin])
            if stop > end:
                after.append(word[max(0, end - begin) :])
        return [*before, name, *after]
