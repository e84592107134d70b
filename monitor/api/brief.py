"""Choosing what goes into a report. The limits here bound its size, whatever the database holds."""

from collections import defaultdict
from dataclasses import replace
from heapq import nlargest

from sqlite_utils import Database

from monitor.api import stories
from monitor.api.shortlists import Strand, strands
from monitor.api.topics import starred, summary
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.item import DAY
from monitor.records import moment
from monitor.records.brief import Brief, Card, Headline, MappedNews, Reports, StarredBrief
from monitor.records.news import Standing
from monitor.store import periods, snapshots
from monitor.store.items import items_by_arrival, items_titled, oldest_seen
from monitor.store.periods import Period
from monitor.store.summaries import topic_row
from monitor.stories.outline import latest_turn
from monitor.topics.standing import ANNOUNCING, Activity, weight

EMERGING = 12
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
    pushed = periods.alerted_topics(db, period, ANNOUNCING)
    standings = view.standings(period)
    emerged = [
        topic for topic in standings.active if topic.id in pushed and standings.of(topic) == "emerging"
    ]
    emerging = nlargest(EMERGING + ALSO_EMERGING, emerged, key=lambda t: (pushed[t.id], t.publishers, t.born))
    on_top = set(emerging)
    rest = [strand for strand in strands(standings.active) if not on_top.issuperset(strand)]
    mapped = _mapped_news(view, period)

    def cards(topics: list[Activity]) -> tuple[Card, ...]:
        return tuple(_card(view, topic.id, standings.of(topic), period) for topic in topics)

    def story_card(strand: Strand) -> Card:
        if not (story := stories.summary(view, strand, period)):
            return cards(strand)[0]
        card = _card(view, story.latest.id, story.latest.standing, period)
        big = (t for t in strand if t.id != story.latest.id and min(t.publishers, t.gained) > 1)
        others = (
            _headline(db, t.id, topic_row(db, t.id).title) for t in nlargest(OTHER_TURNS, big, key=weight)
        )
        return replace(card, arrivals=story.arrivals, story=story, other_turns=tuple(others))

    def listed(topics: list[Activity]) -> tuple[Reports, ...]:
        return tuple(periods.coverage(db, topic.id, period, LISTED_REPORTS).reports for topic in topics)

    return Brief(
        start=moment(period.start),
        end=moment(period.end),
        items=sum(topic.gained for topic in standings.active),
        publishers=periods.count_named_publishers(db, period),
        topics=len(standings.active),
        emerged=len(emerged),
        emerging=cards(emerging[:EMERGING]),
        also_emerging=listed(emerging[EMERGING:]),
        biggest=tuple(map(story_card, rest[:BIGGEST])),
        mapped=mapped,
        others=() if mapped else listed([*map(latest_turn, rest[BIGGEST:][:OTHERS])]),
    )


def starred_brief(view: View, since: float | None, until: float | None, notes: bool) -> StarredBrief:
    """Without a period, it covers the whole life of every starred topic."""
    if not (topics := [star.topic for star in starred(view)]):
        raise MonitorError("Nothing is starred. `monitor star ID` stars a topic.")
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
        raise MonitorError("No starred topic has items in that period. Try a longer --since.")
    return StarredBrief(moment(start), moment(end), cards)


def _period(view: View, since: float | None, until: float | None) -> Period:
    end = view.now if until is None else min(until, view.now)
    start = end - DAY if since is None else since
    if start > end:
        raise MonitorError(
            f"--since is after the end of the period, {moment(end).astimezone():%Y-%m-%d %H:%M}."
        )
    first = oldest_seen(view.db, start)
    if first is None or first > end:
        raise MonitorError("No items in that period. Try a longer --since, or start `monitor run`.")
    # A young database's charts would be mostly blank.
    return Period(first if first - start > (end - start) / 4 else start, end)


def _card(view: View, topic_id: int, standing: Standing, period: Period) -> Card:
    db, topic = view.db, summary(view, topic_id, standing)
    return Card(
        topic,
        periods.coverage(db, topic_id, period, CARD_REPORTS),
        tuple(_headline(db, topic_id, text) for text in (topic.title, topic.other_title) if text),
        tuple(topic.growth(moment(period.start), moment(period.end), stories.SUMMARY_STEPS)),
    )


def _headline(db: Database, topic: int, text: str) -> Headline:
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
    times = [member.seen for on_node in members for member in on_node]
    if not times or max(times) < period.start or min(times) > period.end:
        return None
    if view.labels.all:
        dismissed = view.labels.dismissed(periods.activity(db, Period(min(times), max(times))))
        members = [[member for member in on_node if member.topic not in dismissed] for on_node in members]
    topics = tuple(_most_reported(db, on_node, MAP_TOPICS // filled) for on_node in members)
    return MappedNews(theme_map, topics, moment(min(times)), moment(max(times)))


def _most_reported(db: Database, members: list[snapshots.NodeMember], limit: int) -> tuple[Reports, ...]:
    """Among equals, the most typical topic comes first."""
    topics: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for member in members:
        topics[member.topic].setdefault(member.publisher, member.arrival)
    chosen = [[*firsts.values()][:LISTED_REPORTS] for firsts in nlargest(limit, topics.values(), key=len)]
    items = items_by_arrival(db, (arrival for arrivals in chosen for arrival in arrivals))
    return tuple(tuple(items[arrival] for arrival in arrivals) for arrivals in chosen)
