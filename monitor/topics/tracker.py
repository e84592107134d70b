"""The live topics. Items go in; the sampler's decisions come out as steps, and as changes to store."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from monitor.topics import naming
from monitor.topics.changes import Changes, Decision, Name
from monitor.topics.kernel.state import ARRIVAL, MERGE, NONE, REASONS, SPLIT, TURN
from monitor.topics.model import model_for
from monitor.topics.runs import seat_in_runs
from monitor.topics.sampler import Centres, Document, Meaning, Placement, Sampler, Seat
from monitor.topics.settings import TopicSettings
from monitor.topics.strays import early_strays
from monitor.topics.topic import Member, Step, Topic
from monitor.topics.window import LiveWindow

SMALL_TOPIC = 20  # items
KEPT_VECTORS = 300  # the push rules ask for a busy topic's again with each report
CLEARLY_APART = -1.2  # a merge score; the halves of a split that is less clear are fragments of one event


class Position(NamedTuple):
    """With the remembered items, this is the sampler's whole state."""

    first_live: int  # the arrival at which the live window begins
    first_unsettled: int  # the first arrival after the last refresh
    next_topic: int


class Tracker:
    """Arrival numbers follow each other without gaps, so an item's row is its distance from the oldest."""

    def __init__(self, settings: TopicSettings, centres: Centres | None = None) -> None:
        self.members: dict[int, Member] = {}  # the live window by arrival, oldest first
        self.topics: dict[int, Topic] = {}
        self.remembered: list[Member] = []
        self.joins_languages = centres is not None
        self._settings = settings
        self._sampler = Sampler(model_for(settings), settings.seed, centres)
        self._window = LiveWindow(settings)
        self._changes = Changes()
        self._unnamed: set[int] = set()
        self._vectors = self._sampler.vectors
        self._kept_vectors: dict[Member, dict[str, float]] = {}
        self._wholes: dict[int, int] = {}  # for each part of a topic that the user merged, that topic

    def restore(
        self,
        remembered: list[Member],
        meanings: Mapping[int, Meaning],
        position: Position,
        headlines: Mapping[int, int],
    ) -> None:
        """`meanings` are by arrival. `headlines` has the arrival that each live topic is named after."""
        self.remembered = remembered
        self._window = LiveWindow(self._settings, remembered)
        live = sum(member.arrival < position.first_live for member in remembered)
        settled = sum(member.arrival < position.first_unsettled for member in remembered)
        for member in remembered[live:]:
            self.members[member.arrival] = member
            self._join(member, member.topic)
            if member.part:
                self._wholes[member.part] = member.topic
        for topic in self.topics.values():
            topic.headline = headlines.get(topic.id)
        documents = [_document(member, meanings.get(member.arrival)) for member in remembered]
        seats = [
            Seat(
                m.part or m.topic,
                m.first_topic,
                m.began,
                m.arrival - (m.copy_of or m.arrival),
                bool(m.turned_from),
            )
            for m in remembered
        ]
        self._sampler.restore(documents, seats, live, settled, position.next_topic)
        self._vectors = self._sampler.vectors

    @property
    def position(self) -> Position:
        oldest = self.remembered[0].arrival if self.remembered else 0
        return Position(oldest + self._sampler.live, oldest + self._sampler.settled, self._sampler.next_id)

    def add(self, member: Member) -> Step:
        (step,) = self.add_all([member], {})
        return step

    def add_all(self, members: Sequence[Member], meanings: Mapping[int, Meaning]) -> Iterator[Step]:
        """At each step the topics are as that arrival left them, though the sampler may be further on."""
        starts = list(self._window.starts(self.members.values(), members))
        documents = [_document(member, meanings.get(member.arrival)) for member in members]
        oldest, arrivals = (self.remembered or members)[0].arrival, zip(members, starts, strict=True)
        for run in seat_in_runs(self._sampler, documents, members[0].arrival, [at - oldest for at in starts]):
            self._vectors = run.vectors
            for placements, (member, start) in zip(run.placements, arrivals, strict=False):
                self._retire(range(member.arrival - len(self.members), start))
                step = self._take_in(member, placements)
                if run.refreshed and placements is run.placements[-1]:
                    del self.remembered[: run.forgotten]
                    self._vectors = run.refreshed
                    self._kept_vectors.clear()
                yield step

    def hold(self, arrivals: Collection[int], topics: Collection[int]) -> None:
        """Keep these items where they are. These topics, by the sampler's ids, are never merged away."""
        rows = [arrival - self.remembered[0].arrival for arrival in arrivals if arrival in self.members]
        self._sampler.hold(rows, topics)

    def topic_of(self, arrival: int, stored: int) -> int:
        """Where any item is now, given where it was when the changes were last taken."""
        member = self.members.get(arrival) or self._changes.moved.get(arrival)
        topic = member.topic if member else stored
        while topic in self._changes.merges:
            topic = self._changes.merges[topic]
        return topic

    def take_changes(self) -> Changes:
        """What has happened since the last call."""
        for topic_id in list(self._unnamed):
            self._name(topic_id)
        changes, self._changes = self._changes, Changes()
        return changes

    def headline(self, topic: Topic) -> Member:
        return naming.headline(self._weigh(topic))

    def vector(self, member: Member) -> dict[str, float]:
        """A live member's TF-IDF vector, of length 1. It is not to be changed."""
        if (vector := self._kept_vectors.get(member)) is None:
            if len(self._kept_vectors) >= KEPT_VECTORS:
                self._kept_vectors.clear()
            values = self._vectors.values(member.arrival - self.remembered[0].arrival)
            vector = dict(zip(dict.fromkeys(member.terms.both), values, strict=True))
            self._kept_vectors[member] = vector
        return vector

    def _weigh(self, topic: Topic) -> naming.Weights:
        oldest, every = self.remembered[0].arrival, naming.sampled_every(len(topic.members))
        rows = [arrival - oldest for arrival in sorted(topic.members)]
        sample = map(self.remembered.__getitem__, rows[::every])
        return dict(zip(sample, self._vectors.weigh_headings(rows, every), strict=True))

    def _retire(self, arrivals: range) -> None:
        """Let the oldest members go from the window."""
        for arrival in arrivals:
            if (topic := self.members[arrival].topic) in self._unnamed:
                self._name(topic)
            self._leave(self.members.pop(arrival))

    def _take_in(self, member: Member, placements: list[Placement]) -> Step:
        self.remembered.append(member)
        self.members[member.arrival] = member
        member.first_topic = placements[0].topic  # by the sampler's own id, which a restart gives back to it
        if self._wholes:
            placements = [self._as_merged(placement) for placement in placements]
        if len(placements) == 1:
            self._apply(placements[0], member.arrival)
            return Step(member, [self.topics[member.topic]], [member])
        moves = [(self._apply(placement, member.arrival), placement) for placement in placements]
        return Step(
            member,
            grown=list({moved.topic: self.topics[moved.topic] for moved, _ in moves}.values()),
            joined=[moved for moved, _ in moves],
            turned=[moved for moved, placed in moves if placed.reason == TURN],
            parted=self._later_event([move for move in moves if move[1].reason == SPLIT]),
            left={moved.arrival: placed.origin for moved, placed in reversed(moves) if moved is not member},
        )

    def _as_merged(self, placed: Placement) -> Placement:
        """The sampler keeps the parts of a merged topic apart, so that each still draws its own reports."""
        whole = self._wholes.get
        self.remembered[placed.row].part = placed.topic if placed.topic in self._wholes else None
        return placed._replace(
            topic=whole(placed.topic, placed.topic), origin=whole(placed.origin, placed.origin)
        )

    def _apply(self, placed: Placement, during: int) -> Member:
        member, changes = self.remembered[placed.row], self._changes
        if placed.reason == ARRIVAL:
            member.began = placed.began
            member.copy_of = member.arrival - placed.lag if placed.lag else None
        else:
            if self.topics[placed.origin].headline == member.arrival:
                self.topics[placed.origin].headline = None
            self._leave(member)
            self._unnamed.add(placed.origin)
            changes.moved[member.arrival] = member
            if placed.reason == MERGE:
                changes.merges[placed.origin] = placed.topic
            elif placed.reason == TURN:
                member.began, member.turned_from = placed.began, placed.origin
                changes.turned.append(member)
        self._join(member, placed.topic)
        self._unnamed.add(placed.topic)
        changes.decisions.append(
            Decision(
                member.arrival,
                during,
                REASONS[placed.reason],
                placed.origin or None,
                placed.topic,
                placed.evidence,
                None if placed.nearest == NONE else self.remembered[placed.nearest].arrival,
                placed.kept_from or None,
            )
        )
        return member

    def _later_event(self, split: list[tuple[Member, Placement]]) -> list[Member]:
        """The items that a clear split took away, unless they came first or are a chip off a big topic."""
        rest = self.topics.get(split[0][1].origin) if split and split[0][1].evidence < CLEARLY_APART else None
        if rest and len(rest.members) <= SMALL_TOPIC and min(rest.members) < min(m.arrival for m, _ in split):
            return [member for member, _ in split]
        return []

    def _join(self, member: Member, topic_id: int) -> None:
        if topic_id not in self.topics:
            self.topics[topic_id] = Topic(topic_id)
        self.topics[topic_id].members[member.arrival] = member
        member.topic = topic_id

    def _leave(self, member: Member) -> None:
        members = self.topics[member.topic].members
        del members[member.arrival]
        if not members:
            del self.topics[member.topic]

    def _name(self, topic_id: int) -> None:
        self._unnamed.remove(topic_id)
        self._changes.touched.add(topic_id)
        if not (topic := self.topics.get(topic_id)):
            self._changes.vacated.add(topic_id)
            return
        if parent := topic.parent:
            self._changes.parents[topic_id] = parent
        # Once its headline has left the window, the name stays: what is still live is mostly latecomers.
        if topic.headline is None or topic.headline in self.members:
            weights = self._weigh(topic)
            lead = naming.headline(weights)
            topic.headline = lead.arrival
            self._changes.names[topic_id] = Name(lead, naming.keywords(weights, lead))
            self._mark_strays(topic)

    def _mark_strays(self, topic: Topic) -> None:
        strays = early_strays(topic)
        for member in topic.members.values():
            if member.stray != (member in strays):
                member.stray = self._changes.strays[member.arrival] = not member.stray


def _document(member: Member, meaning: Meaning | None) -> Document:
    chinese = meaning is not None and member.language == "zh"
    return Document(member.terms, member.item.time, member.item.publisher, meaning, chinese)
