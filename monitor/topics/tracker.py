"""The live topics: items go in, and the sampler's decisions come out as topics with stable ids."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from monitor.item import Item
from monitor.text.terms import Terms
from monitor.topics.kernel.state import ARRIVAL, MERGE, NONE, REASONS
from monitor.topics.model import Model
from monitor.topics.sampler import Sampler, Seating
from monitor.topics.topic import Member, Step, Topic

KEYWORDS = 5
PROFILE_TERMS = 30
NAMING_SAMPLE = 24


class Position(NamedTuple):
    """Where the sampler stands. With the remembered items, this is all of its state."""

    live: int = 0  # the first arrival that may still change topic
    settled: int = 0  # the last arrival before the latest refresh
    next_topic: int = 1


@dataclass
class Changes:
    """What has happened since the last save."""

    added: list[Member] = field(default_factory=list)
    moved: dict[int, Member] = field(default_factory=dict)
    seatings: list[tuple] = field(default_factory=list)
    merges: dict[int, int] = field(default_factory=dict)
    names: dict[int, tuple[Member, list[str]] | None] = field(default_factory=dict)


def _document(item: Item, terms: Terms) -> tuple[np.ndarray, np.ndarray, float, float, int]:
    keys = np.array([*map(hash, terms.title), *map(hash, terms.summary)], np.int64)
    weights = np.full(len(keys), 0.4 if terms.title else 1.0)
    weights[: len(terms.title)] = 1
    return keys, weights, float(item.time), float(item.seen), hash(item.outlet)


class Tracker:
    def __init__(
        self,
        model: Model,
        seed: int = 0,
        remembered: Sequence[Member] = (),
        position: Position = Position(),
        born: dict[int, float] | None = None,
    ) -> None:
        self.members: dict[int, Member] = {}
        self.topics: dict[int, Topic] = {}
        self.changes = Changes()
        self._unnamed: set[int] = set()
        self.remembered = list(remembered)
        tokens = sum(len(m.terms.title) + len(m.terms.summary) for m in remembered)
        self._sampler = Sampler(model, seed, position.next_topic, len(remembered), tokens)
        self._rows = {m.arrival: row for row, m in enumerate(remembered)}
        for member in remembered:
            self._sampler.remember(*_document(member.item, member.terms))
            if member.arrival >= position.live:
                self.members[member.arrival] = member
                self._join(member, member.topic)
        for topic in self.topics.values():
            topic.born = (born or {}).get(topic.id, topic.born)
        self._live = len(remembered) - len(self.members)
        lags = [row - self._rows.get(m.copy_of, -1) if m.copy_of else 0 for row, m in enumerate(remembered)]
        settled = sum(m.arrival <= position.settled for m in remembered)
        self._sampler.resume([m.topic for m in remembered], lags, self._live, settled)
        self._refresh_at = self._sampler.refresh_at()

    @property
    def position(self) -> Position:
        settled = self._sampler.settled
        return Position(
            next(iter(self.members), 0),
            self.remembered[settled - 1].arrival if settled else 0,
            self._sampler.next_id,
        )

    def add(self, arrival: int, item: Item, terms: Terms) -> Step:
        member = Member(arrival, item, terms)
        step = Step(member, [], [])
        row = self._rows[arrival] = len(self.remembered)
        self.remembered.append(member)
        self.members[arrival] = member
        self.changes.added.append(member)
        self._name_expiring(item.seen, row)
        seatings = self._sampler.add(*_document(item, terms), arrival)
        self._expire()
        if lag := self._sampler.lag(row):
            member.copy_of = self.remembered[row - lag].arrival
        self._apply(seatings, step)
        if row + 1 >= self._refresh_at:
            forget, seatings = self._sampler.refresh(arrival)
            del self.remembered[:forget]
            self._live -= forget
            self._rows = {m.arrival: row for row, m in enumerate(self.remembered)}
            self._refresh_at = self._sampler.refresh_at()
            self._apply(seatings, step)
        step.grown = [self.topics[k] for k in dict.fromkeys(m.topic for m in step.joined)]
        return step

    def _name_expiring(self, now: float, row: int) -> None:
        model, at = self._sampler._model, self._live
        while at < row and (
            row - at >= model.max_items or now - self.remembered[at].item.seen > model.window
        ):
            if self.remembered[at].topic in self._unnamed:
                self._name(self.remembered[at].topic)
            at += 1

    def _name(self, topic_id: int) -> None:
        self._unnamed.discard(topic_id)
        topic = self.topics.get(topic_id)
        self.changes.names[topic_id] = topic and (self.headline(topic), self.keywords(topic))

    def take_changes(self) -> Changes:
        for topic_id in list(self._unnamed):
            self._name(topic_id)
        changes, self.changes = self.changes, Changes()
        return changes

    def _expire(self) -> None:
        live = self._sampler.live
        for member in self.remembered[self._live : live]:
            del self.members[member.arrival]
            self._leave(member)
        self._live = live

    def _apply(self, seatings: list[Seating], step: Step) -> None:
        for row, reason, origin, topic, nearest, kept_from, evidence in seatings:
            member = self.remembered[row]
            if reason != ARRIVAL:
                left = self.topics[origin]
                if reason == MERGE:
                    self.changes.merges[origin] = topic
                    self.topics[topic].born = min(self.topics[topic].born, left.born)
                self._leave(member)
                if left.members and left.born == member.item.seen:
                    left.born = min(m.item.seen for m in left.members.values())
                self.changes.moved[member.arrival] = member
                self._unnamed.add(origin)
            self._join(member, topic)
            self._unnamed.add(topic)
            step.joined.append(member)
            self.changes.seatings.append(
                (
                    member.arrival,
                    step.member.arrival,
                    REASONS[reason],
                    origin or None,
                    topic,
                    evidence,
                    None if nearest == NONE else self.remembered[nearest].arrival,
                    kept_from or None,
                )
            )

    def _join(self, member: Member, topic_id: int) -> None:
        topic = self.topics.get(topic_id) or self.topics.setdefault(
            topic_id, Topic(topic_id, member.item.seen)
        )
        topic.members[member.arrival] = member
        topic.born = min(topic.born, member.item.seen)
        member.topic = topic_id

    def _leave(self, member: Member) -> None:
        members = self.topics[member.topic].members
        del members[member.arrival]
        if not members:
            del self.topics[member.topic]

    def _sample(self, topic: Topic) -> list[Member]:
        arrivals = sorted(topic.members)
        return [topic.members[a] for a in arrivals[:: len(arrivals) // NAMING_SAMPLE + 1]]

    def headline(self, topic: Topic) -> Member:
        def fit(member: Member) -> float:
            n = len(member.terms.title) or len(member.terms.summary)
            return sum(self._sampler.topic_weights(self._rows[member.arrival], n)) / (n + 5) ** 0.5

        return max(self._sample(topic), key=fit)

    def keywords(self, topic: Topic) -> list[str]:
        found = {}
        for m in self._sample(topic):
            weights = self._sampler.topic_weights(self._rows[m.arrival], len(m.terms.shown))
            found.update(zip(m.terms.title, zip(weights, m.terms.shown)))
        return [w for _, w in sorted(found.values(), reverse=True) if len(w) > 1][:KEYWORDS]

    def profile(self, topic: Topic) -> dict[str, float]:
        found = {}
        for m in self._sample(topic):
            terms = m.terms.title + m.terms.summary
            found.update(zip(terms, self._sampler.topic_weights(self._rows[m.arrival], len(terms))))
        top = sorted(found.items(), key=lambda pair: -pair[1])[:PROFILE_TERMS]
        norm = sum(w * w for _, w in top) ** 0.5 or 1
        return {t: w / norm for t, w in top}
