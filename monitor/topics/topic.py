"""Live topics, as the alert rules and the store see them."""

from dataclasses import dataclass, field

from monitor.item import Item, SectionName
from monitor.text.script import language
from monitor.text.terms import Terms


@dataclass(slots=True, eq=False)
class Member:
    """An item that the sampler remembers."""

    arrival: int
    item: Item
    terms: Terms
    topic: int = 0
    first_topic: int = 0  # the one it was given on arrival
    began: float = 0.0  # and when that one had begun, or else its turn
    turned_from: int | None = None  # for one of the first reports of a turn, the topic that they left
    copy_of: int | None = None  # arrival number of the earlier item whose text it repeats
    stray: bool = False  # see strays.py
    part: int | None = None  # in a topic that the user merged, the sampler's own id for it, if that differs
    known_headline: str = ""  # so that it is worked out only once, as is the next
    known_language: str = ""

    @property
    def headline(self) -> str:
        self.known_headline = self.known_headline or self.item.headline
        return self.known_headline

    @property
    def language(self) -> str:
        """That of its headline."""
        self.known_language = self.known_language or language(self.headline)
        return self.known_language


@dataclass(slots=True, eq=False)
class Topic:
    id: int
    members: dict[int, Member] = field(default_factory=dict)  # the live ones by arrival, in no fixed order
    headline: int | None = None  # the arrival that it was last named after
    section: SectionName | None = None  # set after each step, before the alert rules see it

    @property
    def parent(self) -> int | None:
        """For a turn, the topic that it came from. This walks the members."""
        first = [(arrival, m.turned_from) for arrival, m in self.members.items() if m.turned_from]
        return min(first)[1] if first else None


@dataclass(slots=True)
class Step:
    """What one arrival did."""

    member: Member
    grown: list[Topic]  # each topic that gained items, by the arrival itself or by a move
    joined: list[Member]  # the arrival, and each item that changed topic
    turned: list[Member] = field(default_factory=list)  # those of them that left their topic as a turn
    parted: list[Member] = field(default_factory=list)  # and those that a split showed to be a later event
    left: dict[int, int] = field(default_factory=dict)  # by arrival, the topic that a moved item had before
