"""The sections, and the keys that ask for more, less or none of one."""

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.errors import MonitorError
from monitor.i18n import N_, _
from monitor.records.sections import AMOUNTS
from monitor.records.status import Status
from monitor.text.wording import label, labelled
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import QUIET

COLUMNS = (
    Column(width=14),
    Column(),
    Column(N_("topics"), 6, right=True),
    Column(N_("items"), 6, right=True),
)
PREFERRING_KEYS = {"plus": 1, "minus": -1, "0": -len(AMOUNTS)}  # steps along AMOUNTS


def sections_page(monitor: Monitor, status: Status) -> Page:
    rows = []
    for each in monitor.sections():
        style = {"more": "bold", "usual": ""}.get(each.wanted, QUIET)
        facts = label("section", each.section), label("amount", each.wanted), each.topics, each.items
        cells = [Text(str(cell), style) for cell in facts]
        rows.append(Row(each.section, cells, subject=Subject(section=each.section)))
    advice = Text(
        _("+ asks for more of a section, - for less and 0 for none, in pushes and on the first screen.")
    )
    return Page([Section(_("Sections in the last day"), COLUMNS, rows)], [advice])


def shift_preference(subject: Subject, steps: int, monitor: Monitor) -> str:
    """For the section that a row is about. Returns what to tell the user."""
    section = monitor.topic(subject.topic).section if subject.topic else subject.section
    if not section:
        raise MonitorError(_("Move to a topic that has a section, or press p for the list of sections."))
    (before,) = (each.wanted for each in monitor.sections() if each.section == section)
    amount = AMOUNTS[max(0, min(AMOUNTS.index(before) + steps, len(AMOUNTS) - 1))]
    monitor.prefer(amount, section)
    done = labelled(label("section", section).title(), label("amount", amount))
    return _("{done} · p lists the sections", done=done)
