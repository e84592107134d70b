"""Stories as readers see them."""

from itertools import islice

from sqlite_utils import Database

from monitor.api import topics
from monitor.api.shortlists import Strand, front_topics, leading_strands, running_strands, strands
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.records import moment
from monitor.records.news import StoryLabel, TopicSummary
from monitor.records.stories import FrontPage, Story, StorySummary, TurningPoint
from monitor.store import stories as store
from monitor.store import summaries
from monitor.store.corrections import count_after
from monitor.store.items import item_by_arrival
from monitor.store.periods import Among, Period
from monitor.stories import outline

SUMMARY_STEPS = 48
LIFE_STEPS = 72


def current_id(db: Database, story: int) -> int:
    if (found := store.successor(db, story)) is None:
        raise MonitorError(
            _("There is no story {story}. `monitor stories` lists the current ones.", story=story)
        )
    return found


def biggest(view: View, since: float, limit: int) -> list[StorySummary]:
    period = Period(since, view.now)
    found = (summary(view, strand, period) for strand in leading_strands(view, period))
    return list(islice(filter(None, found), limit))


def routines(view: View, since: float, limit: int) -> list[StorySummary]:
    period = Period(since, view.now)
    found = strands(view.active(period, Among(routine=True)), routines=True)[:limit]
    return [_summary(view, store.label(view.db, strand[0].story or 0), strand, period) for strand in found]


def front_page(view: View, since: float, limit: int) -> FrontPage:
    period = Period(since, view.now)
    new = (topics.in_period(view, topic, period) for topic in front_topics(view, period, limit, 0))
    running = (
        summary(view, strand, period) or topics.in_period(view, strand[0], period)
        for strand in running_strands(view, period)
    )
    return FrontPage(tuple(new), tuple(islice(running, limit)))


def summary(view: View, strand: Strand, period: Period) -> StorySummary | None:
    """None for a topic that stands alone."""
    label = view.shared_label(strand[0].story)
    return label and _summary(view, label, strand, period)


def _summary(view: View, label: StoryLabel, strand: Strand, period: Period) -> StorySummary:
    db = view.db
    totals, ids = store.totals(db, label.id), [topic.id for topic in strand]
    return StorySummary(
        label,
        totals.topics,
        totals.items,
        moment(totals.born),
        moment(totals.updated),
        gained=sum(topic.gained for topic in strand),
        publishers=store.count_publishers(db, ids, period),
        arrivals=tuple(store.arrivals(db, ids, period, SUMMARY_STEPS)),
        latest=topics.in_period(view, outline.latest_turn(strand), period),
        followed=view.labels.has("follow", None, label.id),
        unseen=0 if view.last_look is None else count_after(db, ids, view.last_look),
    )


def whole(db: Database, story: int) -> Story:
    totals = store.totals(db, story)
    return Story(
        store.label(db, story),
        totals.topics,
        totals.items,
        moment(totals.born),
        moment(totals.updated),
        growth=tuple(store.growth(db, story, totals.life, LIFE_STEPS)),
        turning_points=tuple(_turning_point(db, topic) for topic in turning_topics(db, story, totals.life)),
        routine=store.is_routine(db, story),
    )


def turning_topics(db: Database, story: int, life: Period | None = None) -> list[int]:
    """Oldest first."""
    life = life or store.totals(db, story).life
    heaviest = store.most_reported(db, story, outline.TURNING_POINTS)
    chapters = {*heaviest, *store.chapters(db, story, life, outline.PERIODS, outline.least_weight(heaviest))}
    return [each.topic for each in outline.turning_points(chapters)]


def its_topics(view: View, story: int, limit: int | None) -> list[TopicSummary]:
    return [topics.as_of_today(view, topic) for topic in store.topic_ids(view.db, story, limit)]


def _turning_point(db: Database, topic: int) -> TurningPoint:
    row = summaries.topic_row(db, topic)
    lead = item_by_arrival(db, row.headline)
    publishers = tuple(store.named_publishers(db, topic))
    return TurningPoint(topic, moment(row.born), row.title, lead.link if lead else None, publishers, row.size)
