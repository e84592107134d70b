"""Checking what the user asks for, and putting it in the log in terms of items."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlite_utils import Database

from monitor.api import stories, topics
from monitor.api.labels import dismissal_time, placed, places
from monitor.api.times import When, parse_when, resolve
from monitor.engine.corrections import apply
from monitor.errors import MonitorError
from monitor.files.dates import LATEST
from monitor.i18n import N_, _
from monitor.records.corrections import (
    LONGEST_NAME,
    LONGEST_NOTE,
    REGROUPING,
    Action,
    Correction,
    LoggedCorrection,
    Scope,
)
from monitor.store import corrections as log
from monitor.store import regrouping
from monitor.store.summaries import LARGEST_ID
from monitor.text.plain import one_line
from monitor.text.wording import mention

STORY_TOPICS = 15  # a story is known by an item from each of its biggest topics
MOMENT = 0.001  # seconds, by which two corrections differ under a clock that stands still


class Corrector:
    """For one write transaction."""

    def __init__(self, db: Database, clock: Callable[[], float]) -> None:
        self._db, self._clock = db, clock

    def merge(self, topic: int, other: int) -> LoggedCorrection:
        if topic != other and topics.current_id(self._db, topic) == topics.current_id(self._db, other):
            raise MonitorError(_("Topics {topic} and {other} are one already.", topic=topic, other=other))
        items, others = self._topic_items(topic), self._topic_items(other)
        if topic == other:
            raise MonitorError(_("Topic {topic} cannot be merged with itself. Name two topics.", topic=topic))
        return self._log(Correction("merge", self._time(), items, others))

    def detach(self, items: Sequence[str]) -> LoggedCorrection:
        if not items:
            raise MonitorError(_("Name the items to detach."))
        found = regrouping.of_items(self._db, [item for item in items if _is_storable(item)])
        leaving = dict.fromkeys(each.item for each in found)
        if unknown := [item for item in items if item not in leaving]:
            raise MonitorError(
                _(
                    "No item has the id {id!r:.80}. `monitor topic ID --ids` shows those of a topic.",
                    id=unknown[0],
                )
            )
        fellows = regrouping.of_topics(self._db, {each.topic for each in found})
        others = tuple(each.item for each in fellows if each.item not in leaving)
        return self._log(Correction("detach", self._time(), tuple(leaving), others))

    def rename(self, topic: int, name: str) -> LoggedCorrection:
        if not (name := _text(name, N_("name"), LONGEST_NAME)):
            raise MonitorError(_("The name is empty."))
        return self._label("rename", "topic", topic, name)

    def star(self, topic: int, note: str) -> LoggedCorrection:
        return self._label("star", "topic", topic, _text(note, N_("note"), LONGEST_NOTE))

    def dismiss(self, scope: Scope, subject: int, until: When | None) -> LoggedCorrection:
        self._check(scope, subject)
        scope, subject = placed(self._db, "dismiss", scope, subject)
        return self._label("dismiss", scope, subject, until=None if until is None else self._end(until))

    def follow(self, scope: Scope, subject: int) -> LoggedCorrection:
        if earlier := self._labels("follow", scope, subject):
            raise MonitorError(
                _(
                    "You follow {subject} already, by correction {n}.",
                    subject=mention(scope, subject),
                    n=earlier[0],
                )
            )
        return self._label("follow", scope, subject)

    def undo(self, number: int | None) -> LoggedCorrection:
        db = self._db
        if number is None:
            earlier = log.last_in_force(db)
        else:
            earlier = log.by_id(db, number) if abs(number) <= LARGEST_ID else None
        if not earlier and number is None:
            raise MonitorError(_("There is nothing to undo. `monitor corrections` lists the log."))
        if not earlier:
            raise MonitorError(
                _("There is no correction {n}. `monitor corrections` lists the log.", n=number)
            )
        if earlier.undone:
            raise MonitorError(_("Correction {n} is undone already.", n=earlier.id))
        if earlier.action == "undo":
            raise MonitorError(
                _("Correction {n} is an undoing. Make the correction again instead.", n=earlier.id)
            )
        for later in log.later_on_same_items(db, earlier.id):
            if {earlier.action, later.action} in ({"detach"}, set(REGROUPING)):
                raise MonitorError(
                    _("Undo correction {n} first: it regrouped the same topic later.", n=later.id)
                )
        others = log.named_items(db, earlier.id, other=True)
        undoes = round(earlier.at.timestamp(), 6)
        return self._log(
            Correction("undo", self._time(), earlier.items, others, earlier.scope, undoes=undoes)
        )

    def withdraw(self, action: Action, scope: Scope, subject: int) -> list[LoggedCorrection]:
        if not (numbers := self._labels(action, scope, subject)):
            named = mention(scope, subject)
            raise MonitorError(
                _("There is no `{action}` to undo on {subject}.", action=action, subject=named)
            )
        return [self.undo(number) for number in reversed(numbers)]

    def _labels(self, action: Action, scope: Scope, subject: int) -> list[int]:
        self._check(scope, subject)
        wanted = places(self._db, action, scope, subject)
        labels = (each for each in log.labels(self._db) if each.action == action)
        return [each.id for each in labels if (each.scope, each.place) in wanted]

    def _label(
        self, action: Action, scope: Scope, subject: int, text: str = "", until: float | None = None
    ) -> LoggedCorrection:
        if scope == "story":
            self._check(scope, subject)
            items = regrouping.leading_items(self._db, subject, STORY_TOPICS)
        else:
            items = self._topic_items(subject)
        return self._log(Correction(action, self._time(), items, (), scope, text, until))

    def _topic_items(self, topic: int) -> tuple[str, ...]:
        self._check("topic", topic)
        return tuple(each.item for each in regrouping.of_topics(self._db, [topic]))

    def _check(self, scope: Scope, subject: int) -> None:
        """A merged id is refused: it now stands for more than the user may have in mind."""
        if type(subject) is not int:
            raise MonitorError(f"The id of a {scope} is a whole number, not {subject!r:.40}.")
        today = (stories if scope == "story" else topics).current_id(self._db, subject)
        if today != subject:
            old, new = mention(scope, subject).capitalize(), mention(scope, today)
            raise MonitorError(_("{old} is now part of {new}. Use that id.", old=old, new=new))

    def _end(self, until: When) -> float:
        now = dismissal_time(self._db, self._clock())
        when: datetime | timedelta = parse_when(until) if isinstance(until, str) else until
        end = round(resolve(-when if isinstance(when, timedelta) else when, now), 6)
        if not now < end < LATEST:
            raise MonitorError(
                _("A dismissal must end in the future, and before 2100. Or leave out its end.")
            )
        return end

    def _time(self) -> float:
        at = round(self._clock(), 6)
        while log.made_at(self._db, at):
            at = round(at + MOMENT, 6)
        return at

    def _log(self, correction: Correction) -> LoggedCorrection:
        logged = log.by_id(self._db, apply(self._db, correction) or 0)
        assert logged
        return logged


def _text(text: str, noun: str, longest: int) -> str:
    if not isinstance(text, str):
        raise MonitorError(f"A {noun} is text, not {text!r:.40}.")
    if len(text := one_line(text)) > longest:
        raise MonitorError(
            _("The {noun} is longer than the limit of {n:,} characters.", noun=_(noun), n=longest)
        )
    return text


def _is_storable(item: object) -> bool:
    """Bytes that are no text reach Python as lone surrogates, which SQLite refuses."""
    return isinstance(item, str) and item == item.encode(errors="ignore").decode()
