"""Watchlists: the user's own words, which outrank the ranking."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from monitor.alerts.alert import Alert
from monitor.alerts.emerging import PUBLISHERS
from monitor.alerts.evidence import topic_alert, topic_evidence
from monitor.alerts.marks import PUSHED, Mark, MarkKind
from monitor.alerts.ration import Ration
from monitor.alerts.settings import AlertSettings
from monitor.alerts.spike import REST, spike
from monitor.alerts.tag_pages import is_tag_page
from monitor.alerts.tallies import Tallies
from monitor.item import HOUR, Item
from monitor.records.news import EarlierPush, WatchedWord
from monitor.text.query.matcher import QueryMatcher
from monitor.text.query.tree import in_titles
from monitor.text.sentences import Sentence
from monitor.text.terms import Terms
from monitor.topics.topic import Member, Topic

REPEAT_GAP = 12 * HOUR  # a text that comes again after this long is news again
STILL_NEWS = 6 * HOUR  # only reports this recent make a held topic one of the best
TOLD: tuple[MarkKind, ...] = "watched", "watched_held"

Hits = dict[str, list[str]]  # the words found, by watchlist


class Edit(NamedTuple):
    """A stored item, as a feed words it now."""

    arrival: int
    topic: int
    first: Item  # as it was on arrival
    latest: Item  # `seen` is when this wording was
    alerted: Iterable[str]  # the lists with an alert on its topic; marks say so only within the live window


class _Notice(NamedTuple):
    """What the repeats of a hit have in common."""

    mark: Mark
    title: str
    summary: str  # without figures, which are all that changes in a ticker


class Watch:
    """No mute and no earlier push stops a hit: neither told the user that the story names their word."""

    def __init__(
        self, settings: AlertSettings, tallies: Tallies, window: Mapping[int, Member], past: Iterable[Alert]
    ) -> None:
        self.watchlists = {watchlist.name: watchlist for watchlist in settings.watchlists}
        self._hits = QueryMatcher({name: each.parsed for name, each in self.watchlists.items()}).matches
        self._tallies, self._window, self._ration = tallies, window, Ration(past)
        self._latest: dict[_Notice, Member] = {}  # oldest first
        # The arrivals that each such list matched. A new list has no marks, so the window is read again.
        self._spiking = {name: list[int]() for name, each in self.watchlists.items() if each.spike}
        for member in map(window.__getitem__, sorted(window)) if self.watchlists else ():
            for mark in tallies.marks_on(member):
                if mark.watchlist:
                    self._remember(member, mark)
            if self._spiking:
                self._count(member, self._found(member, None))

    def alert(self, member: Member, topic: Topic) -> Alert | None:
        """An alert if a new item is news to a watchlist, or makes a held topic one of its best."""
        if not (hits := self._found(member, topic.section)):
            return None
        spikes, news, best, kinds = self._spikes(member, hits), Hits(), Hits(), dict[str, MarkKind]()
        for name in (name for name in hits if name not in self._spiking):
            told = self._told(member, topic, name)
            if kind := told or self._repeated(member.item, name):
                kinds[name] = kind
                if told == "watched_held" and self._has_risen(member, topic, name, hits):
                    best[name] = hits[name]
            elif self._lacks_publishers(member, topic, name):
                kinds[name] = "watched_early"
            else:
                news[name] = hits[name]
        alert = None
        if raised := news | best | {name: hits[name] for name in spikes}:
            alert = self._raise(member, topic, raised, *spikes.values(), urgent=bool(best or spikes))
            kinds |= dict.fromkeys(news | best, _mark_of(alert))
            if best == raised and PUSHED in self._tallies.by_topic[topic.id].marks:
                alert = replace(alert, evidence=replace(alert.evidence, earlier=(EarlierPush("rising"),)))
        for name, kind in kinds.items():
            self._mark(member, Mark(kind, watchlist=name))
        return alert

    def turn(self, turned: list[Member], topic: Topic, left: Topic, cause: Member) -> Alert | None:
        """An alert if a turn's first reports match a list, but its alert was on the topic that they left."""
        marks_on, first = self._tallies.marks_on, min(member.arrival for member in turned)
        older = {
            mark for member in left.members.values() if member.arrival < first for mark in marks_on(member)
        }
        for member in sorted(turned, key=lambda member: -member.arrival):
            again = {mark.watchlist for mark in marks_on(member) if mark in older and mark.kind in TOLD}
            found = self._hits(member.item, topic.section) if again else {}
            if hits := {name: words for name, words in found.items() if name in again}:
                now = replace(member, item=replace(member.item, seen=cause.item.seen))
                alert = self._raise(now, topic, hits, Sentence("watched_turn"))
                for name in hits:
                    for each in turned if alert.evidence.held else ():
                        self._tallies.unmark_item(each, Mark("watched", watchlist=name))
                    self._tallies.mark_item(member, Mark(_mark_of(alert), watchlist=name))
                return alert
        return None

    def revise(self, edit: Edit, topics: Mapping[int, Topic]) -> Alert | None:
        """An alert if an edit brings a watched word."""
        cause, member = Member(edit.arrival, edit.latest, Terms([], [], [])), self._window.get(edit.arrival)
        topic = topics[member.topic] if member else Topic(edit.topic, {edit.arrival: cause})
        before = self._hits(edit.first, topic.section).keys() | self._spiking.keys()
        hits = {n: words for n, words in self._hits(edit.latest, topic.section).items() if n not in before}
        if not hits:
            return None
        told = {name for name in hits if self._told(cause, topic, name)} if member else set(edit.alerted)
        early = {name for name in hits if name not in told and self._lacks_publishers(cause, topic, name)}
        news = {name: words for name, words in hits.items() if name not in told | early}
        note = Sentence("edited", title=edit.first.headline)
        alert = self._raise(cause, topic, news, note) if news else None
        for name in hits if member else ():
            kind = _mark_of(alert) if alert and name in news else self._told(cause, topic, name)
            self._mark(self._window[edit.arrival], Mark(kind or "watched_early", watchlist=name))
        return alert

    @cached_property
    def _headlines(self) -> QueryMatcher[str]:
        return QueryMatcher({name: in_titles(each.parsed) for name, each in self.watchlists.items()})

    def _found(self, member: Member, section: str | None) -> Hits:
        hits = self._hits(member.item, section)
        return {} if hits and is_tag_page(member, chain(*hits.values()), self._window) else hits

    def _raise(self, cause: Member, topic: Topic, hits: Hits, *notes: str, urgent: bool = False) -> Alert:
        item, ration = cause.item, self._ration
        words = [word for name in hits for word in _watched(name, hits)]
        if item.backlog:  # all that one catch-up brings belongs in its summary
            held = not any(self._is_rare(word, item.seen - HOUR) for word in words)
        else:
            passing = (self._is_rare(w, item.seen) or ration.lets_burst_pass(w, item.seen) for w in words)
            held = not (urgent or any(passing))
        evidence = replace(
            topic_evidence(topic, cause),
            details=(*(_named(name, hits[name]) for name in hits), *notes),
            watchlists=tuple(hits),
            backlog=item.backlog,
            words=tuple(words),
            in_headline=not hits.keys().isdisjoint(self._headlines.matches(item, topic.section)),
            held=held,
        )
        alert = topic_alert("watch", topic, item.headline, cause, evidence, push=not (item.backlog or held))
        ration.record(alert)
        return alert

    def _is_rare(self, word: WatchedWord, now: float) -> bool:
        return self.watchlists[word.watchlist].every_hit or not self._ration.is_busy(word, now)

    def _has_risen(self, member: Member, topic: Topic, name: str, hits: Hits) -> bool:
        """Whether a held topic now has a rare word, or a busy one in the headlines of many publishers."""
        words, now = _watched(name, hits), member.item.seen
        if member.item.backlog:
            return False
        if any(self._is_rare(word, now) for word in words):
            return True
        needed = self._ration.publishers_for_best(words, now, min(PUBLISHERS, len(self._tallies.publishers)))
        if needed is None or len(self._tallies.by_topic[topic.id].publishers) < needed:
            return False
        recent = (each.item for each in topic.members.values() if now - each.item.time <= STILL_NEWS)
        about = [item for item in recent if name in self._headlines.matches(item, topic.section)]
        return member.item in about and len({item.publisher_key for item in about}) >= needed

    def _lacks_publishers(self, member: Member, topic: Topic, name: str) -> bool:
        if (needed := self.watchlists[name].publishers) == 1:
            return False
        early, marks_on = Mark("watched_early", watchlist=name), self._tallies.marks_on
        matched = [member, *(each for each in topic.members.values() if early in marks_on(each))]
        return len({each.item.publisher_key for each in matched}) < needed

    def _count(self, member: Member, hits: Hits) -> list[str]:
        names = [name for name in hits if name in self._spiking and not member.item.backlog]
        for name in names:
            arrivals = self._spiking[name]
            arrivals.append(member.arrival)
            while arrivals[0] not in self._window:
                del arrivals[0]
        return names

    def _spikes(self, member: Member, hits: Hits) -> dict[str, str]:
        """By list, in words."""
        found = {}
        for name in self._count(member, hits):
            arrivals, factor = self._spiking[name], self.watchlists[name].spike or 1
            is_rested = not self._ration.has_pushed(name, member.item.seen, REST)
            if is_rested and (said := spike(arrivals, self._window, self._tallies.oldest, factor)):
                found[name] = said
        return found

    def _told(self, member: Member, topic: Topic, name: str) -> MarkKind | None:
        marks = self._tallies.by_topic[topic.id].marks
        return next((kind for kind in _telling(member.item) if Mark(kind, watchlist=name) in marks), None)

    def _repeated(self, item: Item, name: str) -> MarkKind | None:
        """The topic model takes a text that keeps coming for boilerplate, and leaves each copy alone."""
        for kind in _telling(item):
            last = self._latest.get(_notice(item, Mark(kind, watchlist=name)))
            if last and last.arrival in self._window and abs(item.seen - last.item.seen) < REPEAT_GAP:
                return kind
        return None

    def _mark(self, member: Member, mark: Mark) -> None:
        self._tallies.mark_item(member, mark)
        self._remember(member, mark)

    def _remember(self, member: Member, mark: Mark) -> None:
        latest, notice = self._latest, _notice(member.item, mark)
        latest.pop(notice, None)
        latest[notice] = member
        while latest and latest[oldest := next(iter(latest))].arrival not in self._window:
            del latest[oldest]


def _notice(item: Item, mark: Mark) -> _Notice:
    return _Notice(mark, item.headline.casefold(), "".join(filter(str.isalpha, item.summary)))


def _telling(item: Item) -> tuple[MarkKind, ...]:
    """The marks that make this item's hit no news. A hit on backlog does not use up a fresh one's push."""
    return (*TOLD, "watched_late") if item.backlog else TOLD


def _mark_of(alert: Alert) -> MarkKind:
    return "watched" if alert.push else "watched_late" if alert.evidence.backlog else "watched_held"


def _named(name: str, words: list[str]) -> Sentence:
    return Sentence("watched", name=name, words=tuple(words)) if words else Sentence("watchlist", name=name)


def _watched(name: str, hits: Hits) -> list[WatchedWord]:
    return [WatchedWord(name, word) for word in hits[name] or [""]]
