"""The keys that correct, dismiss, follow and star."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.records.corrections import LoggedCorrection, Scope
from monitor.text.wording import counted, mention
from monitor.ui.dashboard.widgets.prompt import Prompt
from monitor.ui.terminal.page import Subject
from monitor.ui.terminal.style import BAD, COOL, plain

if TYPE_CHECKING:
    from monitor.ui.dashboard.app import Dashboard

CORRECTING_KEYS = {
    "space": "pick",
    "m": "merge",
    "d": "detach",
    "r": "rename",
    "s": "star",
    "S": "unstar",
    "x": "dismiss",
    "X": "dismiss_story",
    "f": "follow",
    "F": "follow_story",
    "u": "undo",
    "c": "catch_up",
}

Change = Callable[[Monitor], list[LoggedCorrection]]


class Correcting:
    """Each key is the method of its name, which is given what the row under the cursor is about."""

    def __init__(self, app: "Dashboard") -> None:
        self._app = app
        self.picked: list[Subject] = []  # they stay picked from screen to screen

    async def press(self, name: str) -> None:
        try:
            await getattr(self, name)(self._app.page_screen.subject())
        except MonitorError as error:
            self._app.tell(plain(error, BAD))

    async def pick(self, subject: Subject) -> None:
        _topic(subject)
        if subject in self.picked:
            self.picked.remove(subject)
        else:
            self.picked.append(subject)
        self._app.page_screen.redraw_lists()
        rows = counted(len(self.picked), "row")
        advice = _("d detaches the items") if subject.item else _("m on another topic merges them")
        self._app.tell(Text(_("{rows} picked: {advice}; Esc lets go.", rows=rows, advice=advice), COOL))

    async def merge(self, subject: Subject) -> None:
        if not self.picked:
            await self.pick(Subject(subject.topic) if subject.item else subject)
            return
        first, *others = sorted({_topic(each) for each in (*self.picked, subject)})
        if not others:
            raise MonitorError(_("Move to another topic, and press m there."))
        self.picked.clear()
        await self._make(lambda monitor: [monitor.merge(first, other) for other in others])

    async def detach(self, subject: Subject) -> None:
        items = [each.item for each in self.picked if each.item] or [*filter(None, [subject.item])]
        if not items:
            raise MonitorError(_("Open the topic with Enter, and press d on an item. Space picks several."))
        self.picked.clear()
        await self._make(lambda monitor: [monitor.detach(*items)])

    async def rename(self, subject: Subject) -> None:
        topic = await self._app.reader.call(lambda monitor: monitor.topic(_topic(subject)))
        question = _("A name for topic {topic}", topic=topic.id)
        self._ask(question, topic.title, lambda text, m: [m.rename(topic.id, text)])

    async def star(self, subject: Subject) -> None:
        topic = await self._app.reader.call(lambda monitor: monitor.topic(_topic(subject)))
        question = _("Star topic {topic}, with a note if you like", topic=topic.id)
        self._ask(question, topic.note or "", lambda text, monitor: [monitor.star(topic.id, text)])

    async def unstar(self, subject: Subject) -> None:
        await self._make(lambda monitor: monitor.withdraw("star", _topic(subject)))

    async def dismiss(self, subject: Subject, whole_story: bool = False) -> None:
        scope, id = await self._app.reader.call(partial(_topic_or_story, subject, whole_story))
        if await self._app.reader.call(lambda monitor: monitor.in_force("dismiss", id, scope=scope)):
            await self._make(lambda monitor: monitor.withdraw("dismiss", id, scope=scope))
            return
        question = _(
            "Dismiss {subject} for 6h, 3d, 2w…, or with nothing typed for good", subject=mention(scope, id)
        )
        self._ask(
            question, "", lambda text, monitor: [monitor.dismiss(id, text.strip() or None, scope=scope)]
        )

    async def dismiss_story(self, subject: Subject) -> None:
        await self.dismiss(subject, whole_story=True)

    async def follow(self, subject: Subject, whole_story: bool = False) -> None:
        def toggle(monitor: Monitor) -> list[LoggedCorrection]:
            scope, id = _topic_or_story(subject, whole_story, monitor)
            if monitor.in_force("follow", id, scope=scope):
                return monitor.withdraw("follow", id, scope=scope)
            return [monitor.follow(id, scope=scope)]

        await self._make(toggle)

    async def follow_story(self, subject: Subject) -> None:
        await self.follow(subject, whole_story=True)

    async def undo(self, subject: Subject) -> None:
        await self._make(lambda monitor: [monitor.undo(subject.correction)])

    async def catch_up(self, subject: Subject) -> None:
        await self._app.reader.mark_seen()
        await self._app.page_screen.reload()
        self._app.tell(
            Text(_("Caught up. Items that come from now on are counted beside their topics."), COOL)
        )

    def _ask(
        self, question: str, value: str, change: Callable[[str, Monitor], list[LoggedCorrection]]
    ) -> None:
        def answer(text: str) -> None:
            self._app.call_later(self._make, partial(change, text))

        self._app.page_screen.mount(Prompt(Text(question), value, answer))

    async def _make(self, change: Change) -> None:
        try:
            last = (await self._app.reader.call(change))[-1]
        except MonitorError as error:
            self._app.tell(plain(error, BAD))
        else:
            said = last.summary if last.undoes else _("{done} · u undoes it", done=last.summary)
            self._app.tell(plain(said, COOL))
        await self._app.page_screen.reload()


def _topic(subject: Subject) -> int:
    if subject.topic is None:
        raise MonitorError(_("Move to a topic first."))
    return subject.topic


def _topic_or_story(subject: Subject, whole_story: bool, monitor: Monitor) -> tuple[Scope, int]:
    if subject.story:
        return "story", subject.story
    topic = monitor.topic(_topic(subject))
    return ("story", topic.story) if whole_story and topic.story else ("topic", topic.id)
