"""Topics as readers see them."""

import json

from sqlite_utils import Database

from monitor.api.shortlists import front_topics
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.item import DAY
from monitor.records import moment
from monitor.records.corrections import StarredTopic
from monitor.records.news import Edition, Standing, TopicSummary
from monitor.store import summaries as store
from monitor.store.alerts import was_pushed
from monitor.store.items import item_by_arrival
from monitor.store.periods import Period, topic_activity
from monitor.store.stories import is_routine
from monitor.text.script import is_wording_in
from monitor.topics.standing import Activity


def ranked(view: View, since: float, limit: int) -> list[TopicSummary]:
    period = Period(since, view.now)
    return [in_period(view, topic, period) for topic in front_topics(view, period, limit, limit)]


def current_id(db: Database, topic: int) -> int:
    if (found := store.survivor(db, topic)) is None:
        raise MonitorError(
            _("There is no topic {topic}. `monitor topics` lists the current ones.", topic=topic)
        )
    return found


def as_of_today(view: View, topic: int) -> TopicSummary:
    today = Period(view.now - DAY, view.now)
    active = topic_activity(view.db, today, topic)
    return in_period(view, active, today) if active.gained else summary(view, topic, "running")


def in_period(view: View, topic: Activity, period: Period) -> TopicSummary:
    return summary(view, topic.id, view.standing(topic, period))


def starred(view: View) -> list[StarredTopic]:
    """In the order in which they were first starred, each with its latest note."""
    found: dict[int, StarredTopic] = {}
    for star in (label for label in view.labels.all if label.action == "star"):
        if star.place not in found:
            found[star.place] = StarredTopic(as_of_today(view, star.place), moment(star.at))
    return list(found.values())


def summary(view: View, topic: int, standing: Standing) -> TopicSummary:
    db = view.db
    row, reports = store.topic_row(db, topic), store.timed_reports(db, topic)
    return TopicSummary(
        id=topic,
        standing=standing,
        title=row.title,
        keywords=tuple(json.loads(row.keywords)),
        items=row.size,
        publishers=row.publishers,
        born=moment(row.born),
        updated=moment(row.updated),
        pushed=was_pushed(db, topic),
        parent=_parent(db, row),
        times=tuple(moment(report.time) for report in reports),
        editions=_editions(db, row, reports),
        story=None if is_routine(db, row.story) else row.story,
        section=row.section,
        part_of=view.shared_label(row.story),
        note=view.labels.note(topic),
        followed=view.labels.has("follow", topic, row.story),
        dismissed=view.labels.has("dismiss", topic, row.story),
        unseen=0 if view.last_look is None else sum(report.arrival > view.last_look for report in reports),
    )


def _parent(db: Database, topic: store.TopicRow) -> int | None:
    parent = topic.parent and store.survivor(db, topic.parent)
    return None if parent == topic.id else parent


def _editions(db: Database, topic: store.TopicRow, reports: list[store.TimedReport]) -> tuple[Edition, ...]:
    """The title stands for its own language, and the first report for the other."""
    titled = next((report for report in reports if report.arrival == topic.headline), reports[0])
    editions: dict[str, Edition] = {}
    for time, arrival, language, _stray in reports:
        if language in editions:
            continue
        if language == titled.language:
            editions[language] = Edition(language, topic.title, moment(time))
        elif (item := item_by_arrival(db, arrival)) and is_wording_in(language, item.headline):
            editions[language] = Edition(language, item.headline, moment(time))
    return tuple(editions.values())
