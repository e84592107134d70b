"""Stories in two languages, for when a sentence model joins topics across them.

In one profile the commoner language would crowd out the other's terms. So a story has a half for each, and
the Chinese one is remembered under the negative of its id. A topic in both languages adds to both halves.
That is the bridge: from then on the story is found by its words in either language.
"""

from collections.abc import Iterable

from monitor.stories.memory import Memory
from monitor.topics.topic import Member

# A half speaks for its story in a merge only with so many items, and such a share of them all.
LEAST_ITEMS = 3
LEAST_SHARE = 0.05


class Halves:
    """It is used as a `Memory` is."""

    def __init__(self, memory: Memory) -> None:
        self.changed, self.recall = memory.changed, memory.recall
        self._memory = memory
        self._parts: dict[int, list[Member]] = {}  # of the drafted items, by the sign of their half

    def items(self, story: int) -> int:
        return self._memory.items(story) + self._memory.items(-story)

    def draft(self, members: Iterable[Member]) -> None:
        self._parts = {}
        for member in members:
            self._parts.setdefault(-1 if member.language == "zh" else 1, []).append(member)

    def closest(self, now: int, *, home: int = 0) -> int:
        """The language with more of the items chooses first."""
        for sign, part in sorted(self._parts.items(), key=lambda each: -len(each[1])):
            self._memory.draft(part)
            if half := self._memory.closest(now, home=sign * home):
                return abs(half)
        return 0

    def twin(self, story: int, now: int, margin: float) -> int:
        for half in filter(self._speaks, (story, -story)):
            other = self._memory.twin(half, now, margin)
            if abs(other) != story and self._speaks(other):
                return abs(other)
        return 0

    def add(self, story: int, now: int) -> None:
        for sign, part in self._parts.items():
            self._memory.draft(part)
            self._memory.add(sign * story, now)
        self._pool_ties(story)

    def take_away(self, story: int) -> None:
        for sign, part in self._parts.items():
            self._memory.draft(part)
            self._memory.take_away(sign * story)

    def merge(self, story: int, survivor: int, now: int) -> None:
        for sign in 1, -1:
            if self._memory.items(sign * story):
                self._memory.merge(sign * story, sign * survivor, now)
        self._pool_ties(survivor)

    def _speaks(self, half: int) -> bool:
        """Or one wrongly joined report could merge two big stories."""
        items, whole = self._memory.items(half), self.items(half)
        return bool(half) and (items == whole or items >= max(LEAST_ITEMS, LEAST_SHARE * whole))

    def _pool_ties(self, story: int) -> None:
        """One half has them all, so that there is one verdict on whether the story is a routine."""
        if self._memory.items(story) and self._memory.items(-story):
            self._memory.hand_ties(-story, story)
