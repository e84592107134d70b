"""Choosing what goes into a report. The limits here bound its size, whatever the database holds."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from heapq import nlargest
from itertools import islice
from math import inf
from operator import attrgetter

from sqlite_utils import Database

from monitor.api import stories
from monitor.api.shortlists import Strand, leading_strands
from monitor.api.topics import starred, summary
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.item import DAY, HOUR
from monitor.records import moment
from monitor.records.brief import (
    FRESH_HOURS,
    Brief,
    Card,
    Coverage,
    Headline,
    ListedTopic,
    MappedNews,
    Reports,
    StarredBrief,
)
from monitor.records.news import Standing, StoredItem, TopicSummary
from monitor.store import periods, snapshots
from monitor.store.items import item_by_arrival, items_titled, oldest_seen
from monitor.store.periods import Among, Period
from monitor.store.summaries import topic_row
from monitor.stories.outline import latest_turn
from monitor.text.script import language
from monitor.topics.standing import Activity, weight

EMERGING = 12
NEWEST = 6  # of those, whatever their rank: they have had no time to earn one
ALSO_EMERGING = 48  # listed without a chart
BIGGEST = 12
CARD_REPORTS = 15
OTHER_TURNS = 2
LISTED_REPORTS = 4  # of a topic without a card
OTHERS = 300  # topics listed when there is no map
MAP_TOPICS = 1_600
MAP_SAMPLE = 20_000  # the most typical items, among which the map's topics are found


def brief(view: View, since: float | None, until: float | None) -> Brief:
    db, period = view.db, _period(view, since, until)
    pushed = view.announced(period)
    standings = view.standings(period, Among(topics=pushed))
    emerged = [topic for topic in standings.active if standings.of(topic) == "emerging"]
    fresh = {topic for topic in emerged if topic.born >= period.end - FRESH_HOURS * HOUR}
    newest = nlargest(NEWEST, filter(_is_spreading, fresh), key=attrgetter("born", "id"))
    emerging = nlargest(
        EMERGING + ALSO_EMERGING, emerged, key=lambda t: (t in newest, pushed[t.id], t.publishers, t.born)
    )
    on_top = set(emerging)
    rest = (strand for strand in leading_strands(view, period) if not on_top.issuperset(strand))
    biggest, mapped = list(islice(rest, BIGGEST)), _mapped_news(view, period)
    topics, items = view.totals(period)

    def newest_first(topics: list[Activity]) -> list[Activity]:
        return sorted(topics, key=lambda topic: (_is_spreading(topic), topic.born), reverse=True)

    def cards(topics: list[Activity]) -> tuple[Card, ...]:
        return tuple(
            replace(_card(view, topic.id, standings.of(topic), period), is_fresh=topic in fresh)
            for topic in topics
        )

    def story_card(strand: Strand) -> Card:
        if not (story := stories.summary(view, strand, period)):
            return cards(strand)[0]
        card = _card(view, story.latest.id, story.latest.standing, period)
        big = (t for t in strand if t.id != story.latest.id and min(t.publishers, t.gained) > 1)
        others = tuple(_headline(view, t.id, period) for t in nlargest(OTHER_TURNS, big, key=weight))
        began = _story_began(db, story.id, period)
        return replace(card, arrivals=story.arrivals, story=story, other_turns=others, story_began=began)

    def listed(topics: list[Activity]) -> tuple[ListedTopic, ...]:
        return tuple(_listed(view, topic.id, period)._replace(is_fresh=topic in fresh) for topic in topics)

    return Brief(
        start=moment(period.start),
        end=moment(period.end),
        items=items,
        publishers=periods.count_named_publishers(db, period),
        topics=topics,
        emerged=len(emerged),
        emerging=cards(newest_first(emerging[:EMERGING])),
        also_emerging=listed(newest_first(emerging[EMERGING:])),
        biggest=tuple(map(story_card, biggest)),
        mapped=mapped,
        others=() if mapped else listed([*map(latest_turn, islice(rest, OTHERS))]),
    )


def starred_brief(view: View, since: float | None, until: float | None, notes: bool) -> StarredBrief:
    """Without a period, it covers the whole life of every starred topic."""
    if not (topics := [star.topic for star in starred(view)]):
        raise MonitorError(_("Nothing is starred. `monitor star ID` stars a topic."))
    # A second to each side, as a record's times are rounded.
    start = min(topic.born for topic in topics).timestamp() - 1 if since is None else since
    end = max(topic.updated for topic in topics).timestamp() + 1 if until is None else min(until, view.now)
    period = Period(start, end)
    cards = tuple(
        replace(_card(view, topic.id, topic.standing, period), note=topic.note if notes else None)
        for topic in topics
        if periods.coverage(view.db, topic.id, period, 1).items
    )
    if not cards:
        raise MonitorError(_("No starred topic has items in that period. Try a longer --since."))
    return StarredBrief(moment(start), moment(end), cards)


def _is_spreading(topic: Activity) -> bool:
    """A watchlist announces even a lone report."""
    return topic.publishers > 1


def _period(view: View, since: float | None, until: float | None) -> Period:
    end = view.now if until is None else min(until, view.now)
    start = end - DAY if since is None else since
    if start > end:
        raise MonitorError(
            _("--since is after the end of the period, {end:%Y-%m-%d %H:%M}.", end=moment(end).astimezone())
        )
    first = oldest_seen(view.db, start)
    if first is None or first > end:
        raise MonitorError(_("No items in that period. Try a longer --since, or start `monitor run`."))
    # A young database's charts would be mostly blank.
    return Period(first if first - start > (end - start) / 4 else start, end)


def _card(view: View, topic_id: int, standing: Standing, period: Period) -> Card:
    db, topic = view.db, summary(view, topic_id, standing)
    during, so_far = periods.coverage(db, topic_id, period, 1), _so_far(db, topic_id, period, CARD_REPORTS)
    if topic.updated > moment(period.end):
        topic = _earlier(view, topic, so_far.reports, period)
    return Card(
        topic,
        during.items,
        during.publishers,
        so_far,
        tuple(_linked(db, topic_id, text) for text in (topic.title, topic.other_title) if text),
        tuple(topic.growth(moment(period.start), moment(period.end), stories.SUMMARY_STEPS)),
    )


def _listed(view: View, topic: int, period: Period) -> ListedTopic:
    return ListedTopic(
        _headline(view, topic, period), _so_far(view.db, topic, period, LISTED_REPORTS).reports
    )


def _so_far(db: Database, topic: int, period: Period, limit: int) -> Coverage:
    return periods.coverage(db, topic, Period(-inf, period.end), limit)


def _story_began(db: Database, story: int, period: Period) -> StoredItem | None:
    opening = stories.turning_topics(db, story)[0]
    return next(iter(_so_far(db, opening, period, 1).reports), None)


def _earlier(view: View, topic: TopicSummary, reports: Reports, period: Period) -> TopicSummary:
    """Without the words that came after the period."""
    title = _headline(view, topic.id, period).text
    said = " ".join(f"{item.title} {item.summary}" for item in reports).casefold()
    editions = (
        each._replace(headline=title) if each.language == language(title) else each
        for each in topic.editions
        if each.first <= moment(period.end)
    )
    return replace(
        topic,
        title=title,
        keywords=tuple(word for word in topic.keywords if word.casefold() in said),
        editions=tuple(each for each in editions if each.headline == title or each.headline != topic.title),
    )


def _headline(view: View, topic: int, period: Period) -> Headline:
    """The topic's own. If that came after the period, the earlier one with the most of its keywords."""
    db, row = view.db, topic_row(view.db, topic)
    lead = item_by_arrival(db, row.headline)
    if lead and (lead.seen <= moment(period.end) or view.labels.has("rename", topic, None)):
        return Headline(row.title, lead.link)
    keywords = [word.casefold() for word in json.loads(row.keywords)]
    best = max(
        _so_far(db, topic, period, CARD_REPORTS).reports,
        key=lambda item: sum(word in item.headline.casefold() for word in keywords),
    )
    return Headline(best.headline, best.link)


def _linked(db: Database, topic: int, text: str) -> Headline:
    """With the link of the earliest item that has it, as its title or as the start of its summary."""
    links = (item.link for item in items_titled(db, topic, text) if text in (item.headline, item.title))
    return Headline(text, next(links, None))


def _mapped_news(view: View, period: Period) -> MappedNews | None:
    """The newest map, unless it shows another time altogether."""
    db, theme_map = view.db, snapshots.latest_map(view.db)
    if not theme_map:
        return None
    filled = sum(node.size > 0 for node in theme_map.nodes)
    members = [snapshots.node_members(db, node.id, MAP_SAMPLE // filled) for node in theme_map.nodes]
    members = [[member for member in on_node if member.seen <= period.end] for on_node in members]
    times = [member.seen for on_node in members for member in on_node]
    if not times or max(times) < period.start:
        return None
    if view.may_hide:
        among = Among(topics={member.topic for on_node in members for member in on_node})
        shown = {topic.id for topic in view.active(Period(min(times), max(times)), among)}
        members = [[member for member in on_node if member.topic in shown] for on_node in members]
    topics = tuple(
        tuple(_listed(view, topic, period) for topic in on_node)
        for on_node in _most_reported(members, MAP_TOPICS // filled)
    )
    return MappedNews(theme_map, topics, moment(min(times)), moment(max(times)))


def _most_reported(members: list[list[snapshots.NodeMember]], limit: int) -> list[list[int]]:
    """For each node. A topic is listed only where most of it lies, so a stray item brings none along.

    Among equals, the most typical topic comes first.
    """
    places: defaultdict[int, Counter[int]] = defaultdict(Counter)
    publishers: defaultdict[int, set[str]] = defaultdict(set)
    for node, on_node in enumerate(members):
        for member in on_node:
            places[member.topic][node] += 1
            publishers[member.topic].add(member.publisher)
    home = {topic: nodes.most_common(1)[0][0] for topic, nodes in places.items()}
    at_home = (
        dict.fromkeys(member.topic for member in on_node if home[member.topic] == node)
        for node, on_node in enumerate(members)
    )
    return [nlargest(limit, topics, key=lambda topic: len(publishers[topic])) for topics in at_home]
