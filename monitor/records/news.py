"""Items, topics and alerts."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from monitor.item import Article, SectionName
from monitor.records import Record
from monitor.text.sentences import Sentence
from monitor.text.wording import clauses, label, labelled, listed

Standing = Literal["emerging", "new", "running", "backlog"]
YOUNG: tuple[Standing, ...] = ("emerging", "new")
Kind = Literal["emerging", "rising", "watch", "escalation", "follow", "backlog", "digest", "health", "test"]
DigestPart = Literal["biggest", "new", "followed", "watch"]
DeliveryState = Literal[
    "waiting",  # for its turn, or for the channel to work again
    "refused",  # by the service; it is tried again, but holds up no others
    "sent",
    "failed",  # given up
    "closed",  # its channel left the config
]


@dataclass(frozen=True)
class StoredItem(Article, Record):
    JSON = (
        "id", "topic", "title", "summary", "url", "source", "published", "arrival", "seen", "backlog",
        "language", "copy_of", "first_title", "first_summary", "story", "section", "filed_under",
    )  # fmt: skip

    id: str
    topic: int
    title: str
    summary: str
    url: str | None
    publisher: str | None
    arrival: int
    language: str
    copy_of: int | None  # the arrival of the item whose text it repeats
    first_title: str | None  # its text as first seen, once a feed has edited it
    first_summary: str | None
    backlog: bool
    seen: datetime
    published: datetime  # `seen`, if it has no date
    story: int | None = None  # its topic's
    section: SectionName | None = None  # its topic's
    filed_under: SectionName | None = None  # by its feed or its file

    @property
    def source(self) -> str | None:
        """The publisher, as files call it."""
        return self.publisher

    @property
    def time(self) -> datetime:
        """When it was reported. First sight stands in for a date in the future."""
        return min(self.published, self.seen)


class Edition(NamedTuple):
    """A topic in one language."""

    language: str
    headline: str
    first: datetime  # when it was first reported in that language


class StoryLabel(NamedTuple):
    id: int
    words: tuple[str, ...]  # of its name; the first can stand for them all

    @property
    def name(self) -> str:
        return Sentence("list", parts=self.words)


@dataclass(frozen=True)
class TopicSummary(Record):
    JSON = (
        "id", "standing", "title", "keywords", "items", "publishers", "born", "updated", "pushed",
        "languages", "other_title", "lead_minutes", "parent", "story", "story_name", "section",
    )  # fmt: skip

    id: int
    standing: Standing
    title: str
    keywords: tuple[str, ...]
    items: int
    publishers: int
    born: datetime
    updated: datetime
    pushed: bool
    parent: int | None  # for a turn, the topic that it came from
    times: tuple[datetime, ...]  # when each item was reported, in order, early strays aside
    editions: tuple[Edition, ...]  # the language that had it first comes first
    story: int | None = None
    part_of: StoryLabel | None = None  # its story, if that has other topics too
    section: SectionName | None = None
    note: str | None = None  # None unless it is starred
    followed: bool = False  # itself, or with its story
    dismissed: bool = False  # likewise
    unseen: int = 0  # its items that came since the user last looked

    @property
    def story_name(self) -> str | None:
        return self.part_of.name if self.part_of else None

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(edition.language for edition in self.editions)

    @property
    def other_title(self) -> str | None:
        """Its headline in the language that the title is not in."""
        return next((each.headline for each in self.editions if each.headline != self.title), None)

    @property
    def lead_minutes(self) -> float | None:
        """By how long one language was ahead of the other, if it has both."""
        if len(self.editions) < 2:
            return None
        return round((self.editions[1].first - self.editions[0].first).total_seconds() / 60, 1)

    def growth(self, start: datetime, end: datetime, steps: int) -> list[int]:
        """Its items in each of `steps` equal parts of a period."""
        counts, length = [0] * steps, (end - start).total_seconds() or 1
        for time in self.times:
            if start <= time <= end:
                counts[min(int((time - start).total_seconds() / length * steps), steps - 1)] += 1
        return counts


class EarlierPush(NamedTuple):
    kind: Kind
    watchlist: str | None = None


class Hit(NamedTuple):
    """A watchlist's hit, as a summary of backlog names it."""

    watchlist: str
    title: str
    topic: int | None
    link: str | None


class WatchedWord(NamedTuple):
    watchlist: str
    word: str  # empty for a query that matched without one, as `source:` can


@dataclass(frozen=True)
class DigestLine(Record):
    part: DigestPart
    title: str
    topic: int
    publishers: int
    url: str | None
    watchlist: str | None = None
    pushed: bool = False  # a watchlist's hit that had a push of its own


@dataclass(frozen=True)
class Evidence:
    """Why an alert fired, as things stood then."""

    summary: str  # one line; a Sentence, as the details are
    details: tuple[str, ...] = ()
    publishers: tuple[str, ...] = ()  # in the order in which they reported it
    first: str | None = None
    links: tuple[str, ...] = ()
    watchlists: tuple[str, ...] = ()
    muted: tuple[str, ...] = ()  # the words that muted its topic
    backlog: bool = False
    earlier: tuple[EarlierPush, ...] = ()  # the pushes that its topic had had already
    hits: tuple[Hit, ...] = ()
    words: tuple[WatchedWord, ...] = ()  # that raised a watch alert
    in_headline: bool = False  # and not only in the summary
    held: bool = False  # for a digest, because those words are busy
    lines: tuple[DigestLine, ...] = ()  # of a digest
    follow: int | None = None  # the correction that asked for it
    dismissed: bool = False  # its topic or story was, so it was not pushed


@dataclass(frozen=True)
class Delivery(Record):
    """What became of a push on one channel."""

    channel: str
    state: DeliveryState
    attempts: int
    sent: datetime | None
    error: str | None  # of the last attempt


@dataclass(frozen=True)
class StoredAlert(Record):
    JSON = (
        "id", "kind", "topic", "at", "items", "push", "title", "reason", "summary", "first", "publishers",
        "watchlists", "links",
    )  # fmt: skip

    id: int
    kind: Kind
    topic: int | None  # after merges
    at: datetime
    title: str
    items: tuple[str, ...]  # the ids of its topic's items when it fired
    push: bool  # chosen for pushing
    read: bool
    evidence: Evidence
    # Not in the JSON form, which a replay must reproduce.
    deliveries: tuple[Delivery, ...] = ()

    @property
    def outcomes(self) -> dict[str, list[str]]:
        """Its channels by what became of the push there, with "sent" last."""
        channels: dict[str, list[str]] = {}
        for each in sorted(self.deliveries, key=lambda each: each.state == "sent"):
            is_retried = each.state in ("waiting", "refused") and each.attempts
            channels.setdefault("failing" if is_retried else each.state, []).append(each.channel)
        return channels or ({"not sent": []} if self.push else {})

    @property
    def delivery(self) -> str:
        """`outcomes` in a few words, such as "sent" or "failed: desk; sent: phone"."""
        outcomes = self.outcomes
        if outcomes.keys() <= {"sent", "not sent"}:
            return "".join(label("outcome", outcome) for outcome in outcomes)
        return clauses(labelled(label("outcome", each), listed(names)) for each, names in outcomes.items())

    @property
    def reason(self) -> str:
        return Sentence("clauses", parts=(self.summary, *self.evidence.details))

    @property
    def summary(self) -> str:
        return self.evidence.summary

    @property
    def first(self) -> str | None:
        return self.evidence.first

    @property
    def publishers(self) -> tuple[str, ...]:
        return self.evidence.publishers

    @property
    def watchlists(self) -> tuple[str, ...]:
        return self.evidence.watchlists

    @property
    def links(self) -> tuple[str, ...]:
        return self.evidence.links
