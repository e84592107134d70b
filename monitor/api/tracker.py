"""The online sampler on its own, in memory."""

from dataclasses import dataclass

from monitor.config import Config
from monitor.errors import MonitorError
from monitor.item import Item
from monitor.records import Record
from monitor.text.preparing import Preparer
from monitor.text.terms import Analyser
from monitor.topics.changes import Name
from monitor.topics.topic import Member, Topic
from monitor.topics.tracker import Tracker

NAMING_EVERY = 2000  # items; until their topics are named, the tracker keeps a log of their moves


@dataclass(frozen=True)
class LiveTopic(Record):
    id: int
    title: str
    keywords: tuple[str, ...]
    items: tuple[str, ...]  # their ids, in the order they were added
    publishers: int
    parent: int | None  # for a turn, the topic that it came from


class TopicTracker:
    """Groups items into topics as they arrive, as the daemon does, but stores nothing and raises no alerts.

    It takes the config's `text` and `topics` sections, and remembers only the live window.
    """

    def __init__(self, config: Config | None = None) -> None:
        config = config or Config()
        if config.semantic.enabled:
            raise MonitorError("TopicTracker matches by words. For semantic matching, use `monitor replay`.")
        self._preparer, self._analyser = Preparer(), Analyser(config.text)
        self._tracker = Tracker(config.topics)
        self._arrivals = 0
        self._names: dict[int, Name] = {}

    def add(self, item: Item) -> int:
        """The id of the topic that it joins or opens. Later items can show that it belongs elsewhere."""
        if not isinstance(item, Item):
            raise MonitorError(f"Pass an Item, not {item!r:.40}.")
        text = self._preparer.prepare(item)
        member = Member(self._arrivals + 1, item, self._analyser.terms(text.title, text.summary, text.names))
        self._tracker.add(member)
        self._arrivals += 1
        if self._arrivals % NAMING_EVERY == 0:
            self._update_names()
        return member.topic

    def topics(self) -> list[LiveTopic]:
        """The biggest first."""
        self._update_names()
        live = sorted(self._tracker.topics.values(), key=lambda topic: (-len(topic.members), topic.id))
        return [self._described(topic) for topic in live]

    def _update_names(self) -> None:
        names = self._names | self._tracker.take_changes().names
        self._names = {topic: name for topic, name in names.items() if topic in self._tracker.topics}

    def _described(self, topic: Topic) -> LiveTopic:
        name, items = self._names[topic.id], [topic.members[key].item for key in sorted(topic.members)]
        ids, publishers = tuple(item.id for item in items), {item.publisher_key for item in items}
        return LiveTopic(
            topic.id, name.headline.item.headline, tuple(name.keywords), ids, len(publishers), topic.parent
        )
