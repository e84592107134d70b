"""/api: a JSON list of the rows that the command of the same name prints."""

import json
from collections.abc import Iterable
from itertools import islice

from monitor.api.monitor import Monitor
from monitor.records import Record
from monitor.ui.rows import item_rows
from monitor.ui.web import pages
from monitor.ui.web.visit import JSON, Refusal, Visit, WebReply

ROWS, MOST_ROWS = 100, 1_000


def topics(monitor: Monitor, visit: Visit) -> WebReply:
    return _records(monitor.topics(visit.text("since", "24h"), _limit(visit, pages.LISTED)))


def topic(monitor: Monitor, visit: Visit) -> WebReply:
    return as_json(list(item_rows(monitor, visit.looked_up(monitor.topic_items))))


def stories(monitor: Monitor, visit: Visit) -> WebReply:
    return _records(monitor.stories(visit.text("since", "7d"), _limit(visit, pages.LISTED)))


def story(monitor: Monitor, visit: Visit) -> WebReply:
    return _records(visit.looked_up(monitor.story).turning_points)


def story_topics(monitor: Monitor, visit: Visit) -> WebReply:
    limit = _limit(visit, ROWS)
    return _records(visit.looked_up(lambda id: monitor.story_topics(id, limit)))


def search(monitor: Monitor, visit: Visit) -> WebReply:
    since, until = visit.text("since") or None, visit.text("until") or None
    found = monitor.search(_query(visit), since, _limit(visit, ROWS), until=until)
    return as_json(list(item_rows(monitor, found)))


def trend(monitor: Monitor, visit: Visit) -> WebReply:
    _query(visit)
    found = pages.trends(monitor, visit, 0, visit.text("timezone") or None)
    return _records(day for each in found for day in each.days)


def alerts(monitor: Monitor, visit: Visit) -> WebReply:
    since = visit.text("since") or (None if visit.text("after") else "24h")
    return _records(islice(monitor.alerts(since, after=visit.number("after")), _limit(visit, MOST_ROWS)))


def starred(monitor: Monitor, visit: Visit) -> WebReply:
    return _records(monitor.starred())


def themes(monitor: Monitor, visit: Visit) -> WebReply:
    return _records(monitor.themes())


def status(monitor: Monitor, visit: Visit) -> WebReply:
    return as_json(monitor.status().to_json())


def health(monitor: Monitor, visit: Visit) -> WebReply:
    """It needs no token, so it tells no more than this."""
    is_healthy = monitor.status().healthy
    return as_json({"healthy": is_healthy}, 200 if is_healthy else 503)


def as_json(value: object, status: int = 200) -> WebReply:
    return WebReply(json.dumps(value, ensure_ascii=False) + "\n", JSON, status)


def _records(records: Iterable[Record]) -> WebReply:
    return as_json([record.to_json() for record in records])


def _limit(visit: Visit, default: int) -> int:
    return visit.number("limit", default, least=1, most=MOST_ROWS)


def _query(visit: Visit) -> str:
    if not (query := visit.text("q")):
        raise Refusal(400, "Give a query as `q`.")
    return query
