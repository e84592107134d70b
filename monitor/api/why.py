"""What became of one item or topic, from the fetch to the push."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlite_utils import Database

from monitor.alerts.emerging import PUBLISHERS
from monitor.alerts.verdict import explain
from monitor.api.topics import as_of_today
from monitor.api.verdicts import telling_verdicts, unranked
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.feeds.addresses import page_of, web_link
from monitor.feeds.aggregators import unwrapped
from monitor.i18n import N_, _
from monitor.records import Record, moment
from monitor.records.news import Delivery, StoredAlert, StoredItem, TopicSummary
from monitor.store import corrections, hits, items
from monitor.store.alerts import alert_by_id, announced_origin, topic_alerts
from monitor.store.health import feed_health
from monitor.store.rule_state import load_publishers_needed, topic_candidates
from monitor.store.stories import story_of
from monitor.store.summaries import survivor, topic_row
from monitor.text.plain import one_line
from monitor.text.wording import (
    aside,
    counted,
    feed_label,
    items_from,
    label,
    labelled,
    listed,
    sentences,
    topic_mention,
)

Line = tuple[str, str]

_MOVES = {
    "sweep": N_("moved from topic {origin} to {topic} on a second look"),
    "merge": N_("moved from topic {origin} to {topic} in a merge"),
    "split": N_("moved from topic {origin} to {topic} in a split"),
    "turn": N_("moved from topic {origin} to {topic} as a turn"),
}


@dataclass(frozen=True)
class Finding(Record):
    label: str  # empty where it goes on from the one before
    text: str


def why(view: View, subject: str) -> list[Finding]:
    """`subject` is an item's id, else its link, else a topic's id."""
    db, subject = view.db, one_line(subject)
    number = re.fullmatch(r"(?:topic ?|#)?(\d{1,18})", subject)
    if item := items.item_by_id(db, subject) or _item_at(db, subject):
        lines = [*_item_lines(db, item), *_topic_lines(view, item.topic)]
    elif number and (topic := survivor(db, int(number[1]))):
        lines = list(_topic_lines(view, topic))
    else:
        raise MonitorError(_not_found(db, subject))
    return [Finding(heading, one_line(text)) for heading, text in lines]


def _item_at(db: Database, link: str) -> StoredItem | None:
    """The first item with this link, or else with another spelling of it."""
    if not web_link(link):
        return None
    if found := items.item_by_url(db, link):
        return found
    page = page_of(unwrapped(link) or link)
    host, _slash, path = re.split("[?#]", page)[0].partition("/")
    likely = items.links_like(db, host, path)
    same = (arrival for arrival, other in likely if web_link(other) and page_of(other) == page)
    return items.item_by_arrival(db, next(same, None))


def _not_found(db: Database, subject: str) -> str:
    said = [_("No item or topic is stored as {id!r}: no feed has listed it, or it was pruned.", id=subject)]
    if failing := sum(feed.state in ("failing", "gone") for feed in feed_health(db)):
        said.append(_("`monitor feeds list` shows {feeds}.", feeds=counted(failing, "failing feed")))
    return sentences([*said, _("`monitor search` finds items by their words.")])


def _item_lines(db: Database, item: StoredItem) -> Iterator[Line]:
    yield _("Item"), _cited(item)
    feed = items.feed_of(db, item.arrival)
    origin = feed_label(*feed) if feed else _("a file")
    yield _("Fetched"), _("{time} from {feed}", time=_when(item.seen), feed=origin)
    if item.published != item.seen:
        yield "", _("published {time}", time=_when(item.published))
    if item.backlog:
        yield "", _("it was backlog, which is told only in a summary")
    if original := items.item_by_arrival(db, item.copy_of):
        yield _("Copy of"), _cited(original)
    for decision in items.decisions(db, item.arrival):
        if decision.origin is not None:
            action = _(_MOVES[decision.reason], origin=decision.origin, topic=decision.topic)
        elif decision.evidence < 0:
            action = _("opened topic {topic}", topic=decision.topic)
        else:
            action = _("joined topic {topic}", topic=decision.topic)
        yield _("Grouped"), f"{_when(moment(decision.at))} {action}"
        if math.isfinite(decision.evidence) and decision.reason in ("arrival", "sweep"):
            nats = decision.evidence
            yield "", _("evidence for the best existing topic against a new one: {nats:+.1f} nats", nats=nats)
        if nearest := items.item_by_arrival(db, decision.nearest):
            cited = _cited(nearest)
            yield "", _("most similar item: {item}, now in topic {topic}", item=cited, topic=nearest.topic)
        if big := decision.kept_from:
            yield "", _("without the adaptive discount, the bigger topic {n} would have taken it", n=big)


def _topic_lines(view: View, topic_id: int) -> Iterator[Line]:
    db, topic = view.db, as_of_today(view, topic_id)
    yield _("Topic"), labelled(str(topic.id), topic.title)
    yield "", items_from(topic.items, topic.publishers)
    yield _("Section"), label("section", topic.section) if topic.section else _("not known yet")
    if topic.parent:
        yield _("Turn in"), labelled(topic_mention(topic.parent), topic_row(db, topic.parent).title)
    on_story = (each.id for each in view.labels.on(None, story_of(db, topic.id)))
    for each in corrections.on_topic(db, topic.id, on_story):
        yield (
            _("Corrected"),
            _("{time} correction {n}: {done}", time=_when(each.at), n=each.id, done=each.entry),
        )
    alerts = topic_alerts(db, topic.id)
    for alert in alerts:
        named = _("alert {n}", n=alert.id)
        if alert.topic != topic.id:
            named = _("alert {n} on topic {topic}", n=alert.id, topic=alert.topic)
        yield label("kind", alert.kind).title(), f"{_when(alert.at)} {labelled(named, alert.reason)}"
        is_held = alert.kind == "watch" and not (alert.push or alert.evidence.dismissed)
        yield from (("", line) for line in (_summary(db, alert) if is_held else _delivery(db, alert)))
    kinds = {alert.kind for alert in alerts}
    if "emerging" not in kinds:
        yield label("kind", "emerging").title(), _("no alert: {why}", why=_unannounced(db, topic))
    if waves := topic_candidates(db, topic.id):
        for verdict in telling_verdicts(waves):
            said = explain(verdict) if verdict.pushed else _("not pushed: {why}", why=explain(verdict))
            yield _("Ranking"), f"{_when(moment(verdict.at))} {said}"
            yield "", _("on: {title}", title=verdict.title)
    elif "emerging" in kinds and not any(alert.kind == "rising" for alert in alerts):
        yield _("Ranking"), _("not pushed: {why}", why=unranked(alerts))
    if "watch" not in kinds:
        yield label("kind", "watch").title(), _("no alert: {why}", why=_unwatched(db, topic.id))


def _unannounced(db: Database, topic: TopicSummary) -> str:
    if topic.publishers < (needed := load_publishers_needed(db)):
        return _("it has {n} of the {needed} publishers that it takes", n=topic.publishers, needed=needed)
    if needed == 1 and topic.items < PUBLISHERS:
        return _("it has {n} of the {needed} reports that it takes", n=topic.items, needed=PUBLISHERS)
    if origin := announced_origin(db, topic.id):
        return _("its first items came from topic {topic}, which had been announced", topic=origin)
    return _("it never had {n} publishers within the live window", n=needed)


def _unwatched(db: Database, topic: int) -> str:
    repeated = _("an alert had told of the same text, or of the topic that the item was in then")
    if names := hits.marked_watchlists(db, topic):
        said = N_("it matched {names}, but {repeated}, or the list waits for more publishers")
        return _(said, names=listed(names), repeated=repeated)
    unmatched = _("none of its items matched a watchlist that was in the config when it came")
    return (
        unmatched if hits.is_wholly_live(db, topic) else _("{one}; or {other}", one=unmatched, other=repeated)
    )


def _summary(db: Database, hit: StoredAlert) -> Iterator[str]:
    reason, noun = (
        (_("its words are busy"), _("digest")) if hit.evidence.held else (_("backlog"), _("summary"))
    )
    if not (number := hits.summary_after(db, hit.id, "digest" if hit.evidence.held else "backlog")):
        yield _("{reason}, so it waits for the next {digest}", reason=reason, digest=noun)
        return
    summary = alert_by_id(db, number)
    said = _("{reason}, so it went into a {digest}: alert {n}", reason=reason, digest=noun, n=number)
    yield said if summary.push else _("{text}, not pushed", text=said)
    yield from _delivery(db, summary)


def _delivery(db: Database, alert: StoredAlert) -> Iterator[str]:
    if alert.evidence.dismissed:
        yield _("held back: you dismissed its topic or story")
    elif muted := alert.evidence.muted:
        yield _("muted by {words}", words=listed(muted))
    elif alert.evidence.backlog:
        yield _("backlog, so not pushed")
    elif alert.kind == "escalation" and not alert.push:
        yield _("not pushed: the day's escalations were spent")
    if alert.push and not (alert.deliveries or alert.evidence.dismissed):
        yield _("chosen for pushing, but not sent: {why}", why=_unsent(db, alert))
    yield from map(_fate, alert.deliveries)


def _unsent(db: Database, alert: StoredAlert) -> str:
    cause = items.item_by_id(db, alert.items[-1]) if alert.items else None
    if cause and not items.feed_of(db, cause.arrival):
        return _("this was a replay")
    if alert.evidence.earlier:
        return _("no channel takes it that had not heard of these reports already")
    return _("no channel takes it")


def _fate(delivery: Delivery) -> str:
    channel = delivery.channel
    if delivery.sent:
        return _("delivered to {name} {time}", name=channel, time=_when(delivery.sent))
    if delivery.state == "closed":
        return _("not delivered to {name}, which left the config while the push was waiting", name=channel)
    if not delivery.attempts:
        return _(
            "waiting for {name}: for quiet hours to end, for its turn, or for the daemon to run", name=channel
        )
    values = {"name": channel, "attempts": counted(delivery.attempts, "attempt"), "error": delivery.error}
    if delivery.state == "failed":
        return _("not delivered to {name} in {attempts}, given up: {error}", **values)
    return _("not delivered to {name} in {attempts}, still trying: {error}", **values)


def _cited(item: StoredItem) -> str:
    return aside(item.headline, item.publisher_key)


def _when(time: datetime | None) -> str:
    return _("later") if time is None else f"{time.astimezone():%Y-%m-%d %H:%M:%S}"
