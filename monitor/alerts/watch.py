"""Watchlists and mutes: the user's own words, which outrank the ranking."""

from monitor.alerts.settings import AlertSettings
from monitor.alerts.words import Matcher, searchable
from monitor.item import Item
from monitor.topics.topic import Topic


class Interests:
    def __init__(self, settings: AlertSettings) -> None:
        self.watchlists = {watchlist.name: Matcher(watchlist) for watchlist in settings.watchlists}
        self._mutes = [Matcher(mute) for mute in settings.mutes]

    def watching(self, item: Item) -> dict[str, list[str]]:
        """The watchlists that an item matches, each with the words it matched by."""
        text = searchable(item)
        return {name: words for name, matcher in self.watchlists.items() if (words := matcher.words_in(text))}

    def muting(self, topic: Topic) -> list[str]:
        """The words that mute a topic, if any. One item is enough."""
        for arrival in sorted(topic.members) if self._mutes else ():
            text = searchable(topic.members[arrival].item)
            for mute in self._mutes:
                if words := mute.words_in(text):
                    return words
        return []
