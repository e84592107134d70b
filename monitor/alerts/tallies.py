"""Running counts of each live topic's publishers and marks, so that no rule has to walk a big topic."""

from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from monitor.alerts.marks import Mark, MarkKind
from monitor.topics.topic import Member, Topic

Key = TypeVar("Key")


@dataclass(slots=True)
class Tally:
    """How many of a topic's items come from each publisher, and how many carry each mark."""

    publishers: dict[str, int] = field(default_factory=dict)
    marks: dict[Mark, int] = field(default_factory=dict)

    def marks_of(self, kind: MarkKind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]


class Tallies:
    def __init__(self, window: Mapping[int, Member], marks: Iterable[tuple[int, Mark]]) -> None:
        """`marks` are those given earlier, each with its item's arrival."""
        self.by_topic: defaultdict[int, Tally] = defaultdict(Tally)
        self.publishers: dict[str, int] = {}  # of the whole window
        self.unsaved: dict[tuple[int, Mark], bool] = {}  # whether each was given, or taken off
        self._window = window
        self._marks: dict[int, tuple[Mark, ...]] = {}  # by arrival; a set would take four times the memory
        for arrival, mark in marks:
            if arrival in window:
                self._marks[arrival] = *self._marks.get(arrival, ()), mark
        # Each member with the topic it is counted in, oldest first, as they leave the window.
        self._counted: OrderedDict[int, tuple[Member, int]] = OrderedDict()
        self.update([window[arrival] for arrival in sorted(window)])

    @property
    def oldest(self) -> Member:
        return self._counted[next(iter(self._counted))][0]

    def update(self, joined: list[Member]) -> None:
        counted = self._counted
        for member in joined:
            if member.arrival in counted:
                self._leave(*counted[member.arrival])
            else:
                _add(self.publishers, member.item.publisher_key)
            counted[member.arrival] = member, member.topic
            tally = self.by_topic[member.topic]
            _add(tally.publishers, member.item.publisher_key)
            for mark in self._marks.get(member.arrival, ()):
                _add(tally.marks, mark)
        while len(counted) > len(self._window) and self.oldest.arrival not in self._window:
            arrival, (member, topic) = counted.popitem(last=False)
            self._leave(member, topic)
            self._marks.pop(arrival, None)
            _remove(self.publishers, member.item.publisher_key)

    def mark(self, topic: Topic, mark: Mark, likely: list[Member] | None = None) -> None:
        """Give every item of a topic the mark. When only `likely` lack it, the rest are not visited."""
        marks = self.by_topic[topic.id].marks
        for members in (likely or (), topic.members.values()):
            if marks.get(mark) == len(topic.members):
                return
            for member in members:
                if member.topic == topic.id:
                    self.mark_item(member, mark)

    def marks_on(self, member: Member) -> Collection[Mark]:
        return self._marks.get(member.arrival, ())

    def mark_item(self, member: Member, mark: Mark) -> None:
        if mark not in (marks := self.marks_on(member)):
            self._marks[member.arrival] = *marks, mark
            _add(self.by_topic[member.topic].marks, mark)
            self.unsaved[member.arrival, mark] = True

    def unmark_item(self, member: Member, mark: Mark) -> None:
        if mark in (marks := self.marks_on(member)):
            self._marks[member.arrival] = tuple(other for other in marks if other != mark)
            _remove(self.by_topic[member.topic].marks, mark)
            self.unsaved[member.arrival, mark] = False

    def _leave(self, member: Member, topic: int) -> None:
        tally = self.by_topic[topic]
        _remove(tally.publishers, member.item.publisher_key)
        for mark in self._marks.get(member.arrival, ()):
            _remove(tally.marks, mark)
        if not tally.publishers:
            del self.by_topic[topic]


def _add(counts: dict[Key, int], key: Key) -> None:
    counts[key] = counts.get(key, 0) + 1


def _remove(counts: dict[Key, int], key: Key) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
