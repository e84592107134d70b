"""Giving each topic a story, as the topics change. Time is counted in arrivals: no clock or date is read."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from monitor.stories.halves import Halves
from monitor.stories.memory import ROOM, Memory, Remembered
from monitor.stories.profiles import Rule
from monitor.topics.topic import Member, Step, Topic

SETTLED = 128  # live items; a topic this big moves only with its whole story
MERGE_MARGIN = 0.7  # nats; a merge moves many topics, so it takes more than a link
CHECKS_A_DOUBLING = 4  # how often a growing story looks for another to merge with


@dataclass
class Relinks:
    """What is to be stored."""

    links: dict[int, int] = field(default_factory=dict)  # by topic, its new story
    merges: dict[int, int] = field(default_factory=dict)  # each merged story's survivor, in order
    exits: dict[int, int] = field(default_factory=dict)  # by story, where the last topic to leave it went
    remembered: list[Remembered] = field(default_factory=list)
    forgotten: list[int] = field(default_factory=list)
    next_story: int = 0


class Linker:
    """Every topic has a story, if only one of its own. It chooses at birth, and each time it doubles."""

    def __init__(
        self,
        links: Mapping[int, int] = {},
        remembered: Iterable[Remembered] = (),
        next_story: int = 1,
        *,
        rule: Rule = Rule(),  # noqa: B008
        room: int = ROOM,
        joins_languages: bool = False,
    ) -> None:
        """`links` has the story of each live topic."""
        self._links = dict(links)
        self._survivors: dict[int, int] = {}  # of the merged stories that `_links` may still name
        memory = Memory(remembered, rule, room)
        self._memory = Halves(memory) if joins_languages or memory.has_halves else memory
        self._next_story = next_story
        self._relinks = Relinks()

    def story_of(self, topic: int) -> int:
        """For a live topic; 0 if it has none yet."""
        return self.survivor(self._links.get(topic, 0))

    def survivor(self, story: int) -> int:
        """Today's id of a story, given the one that it had when the changes were last taken."""
        while story in self._survivors:
            story = self._survivors[story]
        return story

    def observe(self, step: Step) -> None:
        now, gains = step.member.arrival, dict.fromkeys([topic.id for topic in step.grown], 0)
        for member in dict.fromkeys(step.joined):
            origin = step.left.get(member.arrival, 0)
            if origin != member.topic:
                gains[member.topic] += 1
                self._follow(member, origin, now)
        for topic in step.grown:
            if gains[topic.id]:
                self._review(topic, gains[topic.id], now)

    def take_changes(self, live: Mapping[int, Topic]) -> Relinks:
        """What has happened since the last call. Only the `live` topics are kept in mind."""
        relinks, self._relinks = self._relinks, Relinks()
        for story in sorted(self._memory.changed):
            if remembered := self._memory.recall(story):
                relinks.remembered.append(remembered)
            else:
                relinks.forgotten.append(story)
        self._memory.changed.clear()
        relinks.next_story = self._next_story
        if len(self._links) > 2 * len(live):
            self._links, self._survivors = {topic: self.story_of(topic) for topic in live}, {}
        return relinks

    def _follow(self, member: Member, origin: int, now: int) -> None:
        """An item counts in its topic's story."""
        old, new = origin and self.story_of(origin), self.story_of(member.topic)
        if old != new:
            self._memory.draft([member])
            if old:
                self._memory.take_away(old)
            if new:
                self._memory.add(new, now)

    def _review(self, topic: Topic, gained: int, now: int) -> None:
        story, size = self.story_of(topic.id), len(topic.members)
        if not story or (size < SETTLED and size.bit_length() > (size - gained).bit_length()):
            chosen = self._choose(topic, story, now)
            if chosen != story:
                self._links[topic.id] = self._relinks.links[topic.id] = chosen
                if story:
                    self._relinks.exits[story] = chosen
                story, gained = chosen, size
        items = self._memory.items(story)
        if (items > size or size >= SETTLED) and _stage(items) > _stage(items - gained):
            self._try_merge(story, now)

    def _choose(self, topic: Topic, home: int, now: int) -> int:
        """The topic is taken out of its story, and put where it fits best."""
        memory, members = self._memory, topic.members
        memory.draft([members[arrival] for arrival in sorted(members)])
        if home:
            memory.take_away(home)
        story = memory.closest(now, home=home) or (0 if memory.items(home) else home)
        if not story:
            story, self._next_story = self._next_story, self._next_story + 1
        memory.add(story, now)
        return story

    def _try_merge(self, story: int, now: int) -> None:
        """The larger story keeps its id."""
        memory = self._memory
        if other := memory.twin(story, now, MERGE_MARGIN):
            merged, survivor = sorted((story, other), key=lambda each: (memory.items(each), -each))
            memory.merge(merged, survivor, now)
            self._survivors[merged] = self._relinks.merges[merged] = survivor


def _stage(items: int) -> int:
    return int(CHECKS_A_DOUBLING * math.log2(items)) if items > 1 else 0
