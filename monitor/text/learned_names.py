"""Chinese personal names, learned from the stream's headlines.

A dictionary lacks most people, so a segmenter reads 李四川 as 李 and Sichuan. The headlines know better: the
three characters keep coming together, and what follows them varies. The latest headlines are the whole state.
"""

import re
from collections import deque
from collections.abc import Iterable

from monitor.text.script import HAN, has_han, normal, simplified

MEMORY = 10_000  # headlines; no more than the sampler remembers, since a restart reads them from its items
LEAST_USES = 3
LEAST_SHARE = 0.25  # of the uses of its first two characters
READ = 100  # characters of a title or a summary

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾萧肖田董潘袁蔡蒋余杜叶程魏苏吕丁卢姚"
    "沈钟姜崔谭陆范汪廖石金韦贾夏傅邹熊白孟秦邱侯江尹薛阎雷龙黎史陶贺毛郝顾龚邵钱严赖洪武莫孔汤温施牛庄游"
    "詹简柯卓翁颜童纪阮涂殷倪辜饶骆凌裴俞柳梅毕岳齐聂焦舒欧樊葛乔伍庞鲁朴"
)
_CANDIDATE = re.compile(f"[{_SURNAMES}](?=([{HAN}]{{2}})([{HAN}]?))")


class LearnedNames:
    def __init__(self, titles: Iterable[str] = ()) -> None:
        """`titles` are those of earlier items, oldest first."""
        self._counts: dict[str, int] = {}
        self._history: deque[str] = deque()
        for title in deque(titles, MEMORY):
            self.learn(title)

    def learn(self, title: str) -> None:
        self._history.append(title)
        self._count(title, 1)
        if len(self._history) > MEMORY:
            self._count(self._history.popleft(), -1)

    def find(self, title: str, summary: str) -> list[str]:
        """The names in a text, in Simplified characters. The segmenter has the last word on each."""
        if not (has_han(title) or has_han(summary)):
            return []
        text, counts, names = f"{_opening(title)} {_opening(summary)}", self._counts, []
        for match in _CANDIDATE.finditer(text):
            name = match[0] + match[1]
            uses = counts.get(name, 0)
            if (
                uses >= LEAST_USES
                and uses >= LEAST_SHARE * counts[name[:2]]
                and not (match[2] and uses - counts.get(name + match[2], 0) < LEAST_USES - 1)
            ):
                names.append(name)
        return names

    def _count(self, title: str, change: int) -> None:
        """Count each surname with the one, two and three characters after it."""
        if not has_han(title):
            return
        counts = self._counts
        for match in _CANDIDATE.finditer(_opening(title)):
            name = match[0] + match[1]
            for piece in {name[:2], name, name + match[2]}:
                counts[piece] = counts.get(piece, 0) + change
                if not counts[piece]:
                    del counts[piece]


def _opening(text: str) -> str:
    return simplified(normal(text[:READ]))
