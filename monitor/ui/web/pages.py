"""What each page reads."""

import re
from itertools import islice
from typing import NamedTuple

from monitor.api.monitor import Monitor
from monitor.errors import DatabaseTrouble, MonitorError
from monitor.i18n import _
from monitor.records.news import StoredItem
from monitor.records.trends import Trend
from monitor.text.matching.browser import tables_for
from monitor.text.matching.finder import Finder
from monitor.text.query.parsing import parse_query
from monitor.text.query.tree import wanted_phrases
from monitor.ui.report.map_drawing import MapDrawing
from monitor.ui.trend_wording import MOST_TRENDS
from monitor.ui.web.rendering import rendered
from monitor.ui.web.visit import Refusal, Visit, WebReply
from monitor.ui.wording import NO_MATCH, NO_REBUILD

LISTED, MOST_LISTED = 20, 200  # topics or stories
FOUND, MOST_FOUND = 50, 1_000  # items
MOST_SAVED = 5_000
TREND_STORIES = 9
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[a-z][.!?])\s")


class SearchResult(NamedTuple):
    item: StoredItem
    excerpt: str  # of its summary, if only that has one of the words


def front(monitor: Monitor, visit: Visit) -> WebReply:
    since, limit = visit.text("since", "24h"), _limit(visit)
    return _page(
        "front.html", monitor, visit, front=monitor.front_page(since, limit), since=since, limit=limit
    )


def topic(monitor: Monitor, visit: Visit) -> WebReply:
    found = visit.looked_up(monitor.topic)
    if found.id != visit.number("id"):
        return visit.redirect(f"topic/{found.id}")  # not for good: a merge can be undone
    limit = visit.number("limit", 2 * FOUND, least=1, most=MOST_FOUND)
    items = monitor.topic_items(found.id)
    names = {item.arrival: item.publisher for item in items}
    return _page(
        "topic.html", monitor, visit, topic=found, items=items, publishers=names, limit=limit, most=MOST_FOUND
    )


def stories(monitor: Monitor, visit: Visit) -> WebReply:
    since, limit = visit.text("since", "3d"), _limit(visit)
    return _page(
        "stories.html", monitor, visit, stories=monitor.stories(since, limit), since=since, limit=limit
    )


def story(monitor: Monitor, visit: Visit) -> WebReply:
    found, limit = visit.looked_up(monitor.story), _limit(visit)
    if visit.path != f"story/{found.id}":
        return visit.redirect(f"story/{found.id}")
    topics = monitor.story_topics(found.id, limit)
    return _page("story.html", monitor, visit, story=found, topics=topics, limit=limit)


def search(monitor: Monitor, visit: Visit) -> WebReply:
    query, limit = visit.text("q"), visit.number("limit", FOUND, least=1, most=MOST_FOUND)
    try:
        parsed = parse_query(query)
    except MonitorError as error:
        return _mistaken("search.html", monitor, visit, error, query=query, results=[])
    words = wanted_phrases(parsed)
    finder, items = Finder(words), list(islice(monitor.matches(parsed), limit)) if query else []
    results = [SearchResult(item, _excerpt(item, finder)) for item in items]
    return _page(
        "search.html",
        monitor,
        visit,
        query=query,
        results=results,
        total=monitor.count(parsed) if len(items) == limit else len(items),
        limit=limit,
        most=MOST_FOUND,
        words=words,
        matching=results and tables_for(" ".join(f"{item.headline} {excerpt}" for item, excerpt in results)),
        no_match=_(NO_MATCH),
    )


def trend(monitor: Monitor, visit: Visit) -> WebReply:
    form = {"queries": visit.all("q")[:MOST_TRENDS], "since": visit.text("since", "7d"), "most": MOST_TRENDS}
    try:
        found = trends(monitor, visit, TREND_STORIES, visit.zone.key if visit.zone else None)
    except DatabaseTrouble:
        raise
    except MonitorError as error:
        return _mistaken("trend.html", monitor, visit, error, trends=[], **form)
    return _page("trend.html", monitor, visit, trends=found, **form)


def trends(monitor: Monitor, visit: Visit, stories: int, zone: str | None) -> list[Trend]:
    if len(queries := visit.all("q")) > MOST_TRENDS:
        raise Refusal(400, _("At most {most} queries can be compared.", most=MOST_TRENDS))
    since, until = visit.text("since", "7d"), visit.text("until") or None
    return [monitor.trend(each, since, until=until, timezone=zone, stories=stories) for each in queries]


def theme_map(monitor: Monitor, visit: Visit) -> WebReply:
    if not (found := monitor.theme_map()):
        return _page("atlas.html", monitor, visit, drawing=None, no_map=_(NO_REBUILD))
    drawing = MapDrawing(found)
    wanted = visit.number("cell", drawing.fullest.id)
    node = next((node for node in found.nodes if node.id == wanted and node.size), drawing.fullest)
    topics = monitor.node_topics(node.id, LISTED)
    return _page("atlas.html", monitor, visit, drawing=drawing, node=node, topics=topics)


def saved(monitor: Monitor, visit: Visit) -> WebReply:
    limit = visit.number("limit", LISTED, least=1, most=MOST_SAVED)
    return _page("saved.html", monitor, visit, starred=monitor.starred()[::-1], limit=limit, most=MOST_SAVED)


def feeds(monitor: Monitor, visit: Visit) -> WebReply:
    return _page("feeds.html", monitor, visit)


def _page(template: str, monitor: Monitor, visit: Visit, /, **values: object) -> WebReply:
    """`done` is the correction that has just been made."""
    wanted = visit.number("done")
    done = next((each for each in monitor.corrections(LISTED) if each.id == wanted), None) if wanted else None
    return rendered(
        template,
        visit,
        monitor=monitor,
        status=monitor.status(),
        done=done,
        most_listed=MOST_LISTED,
        **values,
    )


def _mistaken(
    template: str, monitor: Monitor, visit: Visit, error: MonitorError, /, **values: object
) -> WebReply:
    """The form again, with what was typed."""
    return _page(template, monitor, visit, mistake=str(error), **values)._replace(status=400)


def _limit(visit: Visit) -> int:
    return visit.number("limit", LISTED, least=1, most=MOST_LISTED)


def _excerpt(item: StoredItem, finder: Finder) -> str:
    if not (missing := finder.words_in(item) - finder.words_in_texts(item.headline)):
        return ""
    sentences = _SENTENCE_END.split(item.summary)
    return next((each for each in sentences if missing & finder.words_in_texts(each)), item.summary)
