"""Function words. Words that are merely common are left to the stream's own frequencies."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import stop_words

_ENGLISH = """
a about above after again against all also am amid an and any are aren't as at be because been before being
below between both but by can can't could did didn't do does doesn't doing don't down during each few for from
further had has have having he her here hers herself him himself his how i if in into is isn't it its itself
just may me might more most much must my no nor not now of off on once only or other our ours out over own
said same say says she should so some such than that the their theirs them then there these they this those
through to too under until up upon very via vs was wasn't we were what when where whether which while who whom
whose why will with within without won't would yet you your
"""
_CHINESE = """
的 了 是 在 和 与 及 或 也 就 都 而 但 又 还 被 把 将 对 从 向 于 以 为 之 其 这 那 有 个 等 着 著 吗 呢 吧 啊
我 你 他 她 它 我们 你们 他们 她们 这个 那个 这些 那些 一个 什么 怎么 因为 所以 但是 如果 虽然 以及 或者 而且
已经 可以 没有 不是 就是 还是 对于 关于 其中 表示
"""
STOP_WORDS = frozenset((_ENGLISH + _CHINESE).split())

# Words that help to group texts, as a style does, but say nothing in a label.
_FILLER = """
可能 目前 今天 今日 昨天 昨日 明天 今年 去年 近日 近期 日前 最近 最新 现在 指出 认为 强调 透露 提到 说明
宣布 发布 发生 进行 持续 实施 相关 部分 自己 大家 许多 不少 一名 一位 一起 一次 往往 才能 正式 特别
共同 最受 没想到 曝光 万元 亿元 内容
according get gets got like one told two week year years today yesterday
"""
_CREDITS = """
中央社 新华社 中新社 中新网 路透 路透社 法新社 美联社 综合 外电 外电报导 综合外电 报导 报道 日电 专电
记者 编译 快讯 本报 摄影 afp ap reuters reporter staff
"""
NOT_A_LABEL = frozenset((_FILLER + _CREDITS).split())

# Small words elsewhere, but words in English too, so they are no sign of another language.
_LOOK_ALIKES = """
ad ai ale alt amp ante aura bare bin bio biz bra cam car care cat chose cite co com come comment con conform
den design dice die dies dig dire dock dog door dove due duo ed email embargo end era ex exact face fan fare
fi fine force go god hat hit ill ins man mate mayor med men met min mine mode multi non nun oh ok one op pan
par parole per plus pod point pour pre pro prof re saber sale salvo sang sans sea seas sedan sense sent sex
sin sit sob solo son soy stare sub sue tack take ten till tin ton tot total tout van versus vice want war www
"""
_ALSO_ENGLISH = STOP_WORDS.union(_LOOK_ALIKES.split())


@cache
def _small_in() -> dict[str, tuple[str, ...]]:
    """By word, the other languages in which it is a small word."""
    languages: dict[str, tuple[str, ...]] = {}
    for language in sorted(set(stop_words.AVAILABLE_LANGUAGES) - {"english", "chinese"}):
        alone = (language,)  # most words share this one tuple
        for word in set(stop_words.get_stop_words(language, cache=False)):
            languages[word] = languages.get(word, ()) + alone
    return languages


def foreign_languages(word: str) -> tuple[str, ...]:
    """The languages that a word is a sign of, by being one of their small words."""
    lower = word.lower()
    if lower in _ALSO_ENGLISH or len(word) == 1 or word.isupper():
        return ()
    return _small_in().get(lower, ())


def foreign_small_words(words: Sequence[str]) -> set[str]:
    """Those of a text's words that are small in its language, if that is neither English nor Chinese.

    "Die" and "war" are dropped from German alone. A word in capitals is an acronym in any language.
    """
    # Past the first word, a capital more likely marks a name: Kim, Las Vegas.
    plain = [word for at, word in enumerate(words) if not (word.isupper() or (at and word[0].isupper()))]
    signs = Counter(language for word in plain for language in foreign_languages(word))
    found: set[str] = set()
    for language, count in signs.items():
        small = {word for word in map(str.lower, words) if language in _small_in().get(word, ())}
        english = sum(word.lower() in STOP_WORDS and word.lower() not in small for word in words)
        if count == max(signs.values()) > english and sum(word.lower() in small for word in plain) > 1:
            found.update(word for word in words if word.lower() in small and not word.isupper())
    return found
