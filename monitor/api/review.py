"""Hindsight: which pushes grew into big stories, how early they came, and which big stories had none."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from sqlite_utils import Database

from monitor.alerts.verdict import explain
from monitor.alerts.wave import SPAN
from monitor.api.verdicts import closest, unranked
from monitor.errors import MonitorError
from monitor.item import DAY
from monitor.progress import Progress
from monitor.records import moment
from monitor.records.news import StoredAlert
from monitor.records.review import Comparison, MissedTopic, PushOutcome, Review
from monitor.store import alerts, items, rule_state, summaries
from monitor.store.database import open_database, reading

if TYPE_CHECKING:
    from monitor.config import Config

BIG = 8  # publishers


def review(db: Database, since: float, big: int | None, limit: int) -> Review:
    big = big or _usual_big(db)
    first, last = items.oldest_seen(db, since), items.newest_seen(db)
    days = 0 if first is None or last is None else (last - first) / DAY
    emerged = alerts.publishers_of_emerged(db, since)
    pushes = [
        _outcome(db, alert, alert.topic, big) for alert in alerts.pushed_alerts(db, since) if alert.topic
    ]
    rising = [push for push in pushes if push.alert.kind == "rising"]
    leads = [push.minutes_before_big for push in rising if push.minutes_before_big is not None]
    big_topics = summaries.widely_reported(db, since, big)
    their_alerts = alerts.alerts_by_topic(db, [topic.id for topic in big_topics])
    untold = [found for topic in big_topics if (found := _if_untold(db, topic, their_alerts[topic.id]))]
    inside = list(_missed_inside(db, since, big, but={each.topic for each in untold}))
    missed = sorted(untold + inside, key=lambda each: -each.publishers)
    return Review(
        days=round(days, 1),
        emerging=len(emerged),
        emerging_grew_big_percent=_percent(sum(publishers >= big for publishers in emerged), len(emerged)),
        rising=len(rising),
        rising_a_day=round(len(rising) / max(1, days), 1),
        rising_grew_big=len(leads),
        rising_grew_big_percent=_percent(len(leads), len(rising)),
        median_publishers_when_pushed=median(len(p.alert.publishers) for p in rising) if rising else None,
        median_minutes_before_big=round(median(leads)) if leads else None,
        other_pushes=len(pushes) - len(rising),
        publishers_of_a_big_story=big,
        big_stories=len(big_topics),
        big_stories_missed=len(untold),
        missed_inside_older_topics=len(inside),
        missed=tuple(missed[:limit]),
        pushes=tuple(pushes),
    )


def compare(
    db: Database, config: "Config", since: float, big: int | None, keep: Path | None, progress: Progress
) -> Comparison:
    from monitor.alerts.likeness import MEMORY
    from monitor.engine.replay import replay_items

    if keep and keep.exists():
        raise MonitorError(f"{keep} exists already. Name a new file.")
    with reading(db):
        stored = review(db, since, big, 0)
        # An earlier start lets the replay reach the period knowing what the daemon knew.
        stream = items.items_as_first_seen(db, since - MEMORY)
    with (
        TemporaryDirectory() as folder,
        open_database(keep or Path(folder, "trial.db"), create=True) as other,
    ):
        replay_items(other, config, stream, progress)
        trial = review(other, since, stored.publishers_of_a_big_story, 0)
    gained, lost = _not_among(trial.pushes, stored.pushes), _not_among(stored.pushes, trial.pushes)
    return Comparison(stored, trial, gained, lost)


def _usual_big(db: Database) -> int:
    """Eight publishers, or most of them where there are few."""
    publishers = items.count_publishers(db, most=2 * BIG)
    return min(BIG, max(math.ceil(0.55 * publishers), min(publishers, 4), 1))


def _outcome(db: Database, alert: StoredAlert, topic: int, big: int) -> PushOutcome:
    became_big = summaries.reached_at(db, topic, big)
    minutes = None if became_big is None else (became_big - alert.at.timestamp()) / 60
    return PushOutcome(alert, summaries.topic_row(db, topic).publishers, minutes)


def _if_untold(db: Database, topic: summaries.TopicRow, its_alerts: list[StoredAlert]) -> MissedTopic | None:
    """None if a push was on the topic, or bore the headline of one of its items while that sat elsewhere."""
    waves = rule_state.topic_candidates(db, topic.id)
    pushes = [alert for alert in its_alerts if alert.push]
    titles = {item.headline for item in items.topic_items(db, topic.id)} if pushes else set()
    if any(push.topic == topic.id or push.title in titles for push in pushes):
        return None
    why = explain(closest(waves)) if waves else unranked(its_alerts)
    return MissedTopic(topic.id, moment(topic.born), topic.title, topic.publishers, why)


def _missed_inside(db: Database, since: float, big: int, but: set[int]) -> Iterator[MissedTopic]:
    """The big waves that had no push, other than more reports of what a push had just told."""
    for wave in rule_state.wide_candidates(db, since, big):
        verdict, topic = wave.verdict, summaries.survivor(db, wave.topic)
        if not topic or topic in but or verdict.pushed:
            continue
        pushes = [each.verdict for each in rule_state.topic_candidates(db, topic) if each.verdict.pushed]
        is_near = any(abs(push.at - verdict.at) < SPAN for push in pushes)
        if verdict.outcome == "budget" or not is_near:
            yield MissedTopic(topic, moment(wave.at), verdict.title, wave.publishers, explain(verdict))


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _not_among(pushes: Sequence[PushOutcome], others: Sequence[PushOutcome]) -> tuple[PushOutcome, ...]:
    """Topic ids differ from one replay to another, so pushes are matched by their items."""
    cited = {(push.alert.kind, key) for push in others for key in push.alert.items}
    return tuple(push for push in pushes if cited.isdisjoint((push.alert.kind, k) for k in push.alert.items))
