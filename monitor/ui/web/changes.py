"""What the buttons do. A second press, or one on a page that is out of date, does no harm."""

import re
from typing import cast

from monitor.api.monitor import Monitor
from monitor.records.corrections import Action, LoggedCorrection, Scope
from monitor.ui.web.visit import Visit, WebReply

LOG_ENTRIES = 500  # in which a note is looked for
_OWN_PAGE = re.compile(r"[a-z]*(/[0-9]+)?(\?[\w%&=+.~-]*)?", re.ASCII)


def mark(monitor: Monitor, visit: Visit) -> WebReply:
    """Follow, dismiss or star."""
    scope, action = _subject(visit)
    id, made = visit.number("id"), None
    if action == "star":
        made = _star(monitor, id, visit.text("note") if "note" in dict(visit.values) else None)
    elif not monitor.in_force(action, id, scope=scope):
        made = (monitor.follow if action == "follow" else monitor.dismiss)(id, scope=scope)
    return back(visit, made)


def unmark(monitor: Monitor, visit: Visit) -> WebReply:
    scope, action = _subject(visit)
    if monitor.in_force(action, id := visit.number("id"), scope=scope):
        monitor.withdraw(action, id, scope=scope)
    return back(visit)


def undo(monitor: Monitor, visit: Visit) -> WebReply:
    monitor.undo(visit.number("id"))
    return back(visit)


def back(visit: Visit, made: LoggedCorrection | None = None) -> WebReply:
    """To the page that the form was on, and never to another site."""
    address = visit.text("back") if _OWN_PAGE.fullmatch(visit.text("back")) else ""
    if made:
        address += f"{'&' if '?' in address else '?'}done={made.id}"
    return visit.redirect(address, 303)


def _star(monitor: Monitor, topic: int, note: str | None) -> LoggedCorrection | None:
    """Without a note it has its last one again, so a slip of the finger loses none."""
    before = monitor.topic(topic).note
    if before is not None and note in (None, before):
        return None
    if note is None:
        log = monitor.corrections(LOG_ENTRIES)
        note = next((each.text for each in log if (each.action, each.subject) == ("star", topic)), "")
    elif before and not note:
        monitor.withdraw("star", topic)
    return monitor.star(topic, note)


def _subject(visit: Visit) -> tuple[Scope, Action]:
    """The routes allow no others."""
    return cast(Scope, visit.text("scope")), cast(Action, visit.text("action"))
