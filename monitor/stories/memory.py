"""The stories that are remembered, by id. There is room for a fixed number."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from monitor.stories import profiles
from monitor.stories.profiles import ENTRY, NONE, Rule
from monitor.text.roles import MAYBE_NAME, NAME, NUMBER, PAIR, PLACE, WORD
from monitor.topics.topic import Member

ROOM = 8192
FORGOTTEN_AT_ONCE = 1 / 32  # of the room
SUMMARY_WEIGHT = 0.5
# By role: a term's weight, and how surely it is a name.
ROLES = {
    WORD: (1.0, 0.0),
    NUMBER: (0.5, 0.0),
    PAIR: (0.25, 0.0),
    MAYBE_NAME: (1.5, 0.5),
    NAME: (1.5, 1.0),
    PLACE: (1.5, 1.0),
}


class Remembered(NamedTuple):
    story: int  # negative for its Chinese half: see halves.py
    items: int
    last: int  # the arrival at which it last grew
    profile: bytes
    ties: int  # how often a topic chose it
    named: float  # the sum, over those, of the share of the likeness that was owed to names


class Memory:
    """Items or a story are first drafted. The draft is then compared with stories, added or taken away."""

    def __init__(self, remembered: Iterable[Remembered], rule: Rule, room: int) -> None:
        self.changed: set[int] = set()  # the stories that are to be stored again, or deleted
        self._state = state = profiles.no_profiles(room, rule, [ROLES[role] for role in range(len(ROLES))])
        self._stories, self._sizes = state.slots["story"], state.slots["reports"]
        self._lasts, self._lengths = state.slots["last"], state.slots["terms"]
        self._ties, self._named = state.slots["ties"], state.slots["named"]
        self._free = list(range(room, 0, -1))
        self._slots: dict[int, int] = {}
        self._drafted = 0
        for story, items, last, profile, ties, named in remembered:
            slot, entries = self._open(story, last), np.frombuffer(profile, ENTRY)
            self._sizes[slot], self._lasts[slot], self._lengths[slot] = items, last, len(entries)
            self._ties[slot], self._named[slot] = ties, named
            state.profiles[slot, : len(entries)] = entries
        profiles.index_all(state)

    @property
    def has_halves(self) -> bool:
        """See halves.py. They outlast the sentence model."""
        return min(self._slots, default=0) < 0

    def items(self, story: int) -> int:
        return self._sizes.item(self._slots.get(story, NONE))

    def recall(self, story: int) -> Remembered | None:
        if not (slot := self._slots.get(story)):
            return None
        profile = self._state.profiles[slot].tobytes()[: self._lengths.item(slot) * ENTRY.itemsize]
        items, last = self._sizes.item(slot), self._lasts.item(slot)
        return Remembered(story, items, last, profile, self._ties.item(slot), self._named.item(slot))

    def draft(self, members: Iterable[Member]) -> None:
        self._drafted = 0
        for member in members:
            text, in_title, in_summary = member.terms.encoded()
            roles, heading = member.terms.roles, in_title or in_summary
            profiles.draft_item(self._state, text, roles, heading, SUMMARY_WEIGHT, not self._drafted)
            self._drafted += 1

    def closest(self, now: int, *, home: int = 0) -> int:
        """The story that the draft belongs to, or 0."""
        return self._stories.item(profiles.closest(self._state, now, NONE, self._slots.get(home, NONE), 0.0))

    def twin(self, story: int, now: int, margin: float) -> int:
        """Another story that this one belongs to by so many nats, or 0."""
        if not (slot := self._slots.get(story)):
            return 0
        self._draft_story(story)
        return self._stories.item(profiles.closest(self._state, now, slot, NONE, margin))

    def add(self, story: int, now: int) -> None:
        slot = self._slots.get(story) or self._open(story, now)
        self.changed.add(story)
        profiles.apply_draft(self._state, slot, self._drafted, now)

    def merge(self, story: int, survivor: int, now: int) -> None:
        ties = self._take_ties(story)
        self._draft_story(story)
        self.forget(story)
        self.add(survivor, now)
        self._give_ties(survivor, *ties)

    def hand_ties(self, story: int, other: int) -> None:
        self._give_ties(other, *self._take_ties(story))

    def take_away(self, story: int) -> None:
        if self.items(story) <= self._drafted:
            self.forget(story)
        else:
            self.changed.add(story)
            profiles.apply_draft(self._state, self._slots[story], -self._drafted, 0)

    def forget(self, story: int) -> None:
        if slot := self._slots.pop(story, None):
            self._free.append(slot)
            self.changed.add(story)
            profiles.apply_draft(self._state, slot, 0, 0)

    def _draft_story(self, story: int) -> None:
        self._drafted = self.items(story)
        profiles.draft_story(self._state, self._slots[story])

    def _take_ties(self, story: int) -> tuple[int, float]:
        slot = self._slots[story]
        ties, named = self._ties.item(slot), self._named.item(slot)
        self._give_ties(story, -ties, -named)
        return ties, named

    def _give_ties(self, story: int, ties: int, named: float) -> None:
        self._ties[self._slots[story]] += ties
        self._named[self._slots[story]] += named
        self.changed.add(story)

    def _open(self, story: int, now: int) -> int:
        if not self._free:
            self._make_room(now)
        slot = self._slots[story] = self._free.pop()
        self._stories[slot] = story
        return slot

    def _make_room(self, now: int) -> None:
        """A story may sleep for a time in proportion to its size."""
        stories = self._stories[1:]
        worth = self._sizes[1:] / (now + 1 - self._lasts[1:])
        for story in stories[np.lexsort((stories, worth))[: 1 + int(len(stories) * FORGOTTEN_AT_ONCE)]]:
            self.forget(int(story))
