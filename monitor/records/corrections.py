"""What the user has said about topics and stories."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from monitor.i18n import _
from monitor.records import Record
from monitor.records.news import TopicSummary
from monitor.text.wording import counted, labelled, mention

Action = Literal["merge", "detach", "rename", "dismiss", "star", "follow", "undo"]
Scope = Literal["topic", "story"]
REGROUPING: tuple[Action, ...] = ("merge", "detach")
STORY_ACTIONS: tuple[Action, ...] = ("dismiss", "follow")
LONGEST_NAME, LONGEST_NOTE = 200, 1000  # characters


@dataclass(frozen=True)
class Correction:
    """An entry for the log. It names items alone, so it means the same in any database that has them."""

    action: Action
    at: float  # no two in a database share a time, so this also identifies it
    items: tuple[str, ...]  # the ids of those that it is about, or that it moves
    others: tuple[str, ...] = ()  # those that they join in a merge, or leave behind when detached
    scope: Scope = "topic"
    text: str = ""  # a name or a note
    until: float | None = None  # when a dismissal ends, in the stream's time
    undoes: float | None = None  # the `at` of an earlier one


@dataclass(frozen=True)
class LoggedCorrection(Record):
    """Topics and stories have the ids that they had when it was made."""

    id: int
    at: datetime
    action: Action
    scope: Scope
    subject: int  # the topic or story: a merge's survivor, or the topic that detached items were given
    merged: int | None  # the topic that a merge took away
    title: str  # the subject's
    text: str
    until: datetime | None
    undoes: int | None
    undone: bool
    items: tuple[str, ...]

    @property
    def entry(self) -> str:
        """As the log shows it."""
        return _("(undone) {done}", done=self.summary) if self.undone else self.summary

    @property
    def summary(self) -> str:
        subject = mention(self.scope, self.subject)
        match self.action:
            case "merge":
                return _("Merged topic {topic} into {subject}", topic=self.merged, subject=subject)
            case "detach":
                items = counted(len(self.items), "item")
                return _("Detached {items} as {subject}", items=items, subject=subject)
            case "rename":
                return _("Renamed {subject}: {name}", subject=subject, name=self.text)
            case "dismiss" if self.until:
                until = self.until.astimezone()
                return _("Dismissed {subject} until {time:%Y-%m-%d %H:%M}", subject=subject, time=until)
            case "dismiss":
                return _("Dismissed {subject} for good", subject=subject)
            case "star":
                starred = _("Starred {subject}", subject=subject)
                return labelled(starred, self.text) if self.text else starred
            case "follow":
                return _("Followed {subject}", subject=subject)
        return _("Undid correction {n}, on {subject}", n=self.undoes, subject=subject)


@dataclass(frozen=True)
class StarredTopic(Record):
    topic: TopicSummary
    at: datetime  # when it was first starred

    @property
    def note(self) -> str:
        return self.topic.note or ""

    @classmethod
    def json_keys(cls) -> tuple[str, ...]:
        return (*TopicSummary.json_keys(), "note", "starred")

    def to_json(self) -> dict[str, Any]:
        return self.topic.to_json() | {"note": self.note, "starred": self.at.isoformat()}
