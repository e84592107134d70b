"""What is starred, and the log of corrections."""

from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.corrections import LoggedCorrection
from monitor.records.status import Status
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.stories import story_page
from monitor.ui.terminal.style import COOL, QUIET, clock, plain
from monitor.ui.terminal.topics import TOPIC_COLUMNS, topic_page, topic_row

LISTED = 300
LOG_COLUMNS = (Column(width=4, right=True), Column(width=11), Column(), Column(N_("title"), 28, needs=100))


def desk_page(monitor: Monitor, status: Status) -> Page:
    starred = []
    for star in monitor.starred()[-LISTED:]:
        starred.append(row := topic_row(star.topic, status.now))
        if star.note:
            row.second_line = plain(star.note, COOL)
    log = [_row(each) for each in monitor.corrections(LISTED)]
    return Page(
        [
            Section(_("Starred"), TOPIC_COLUMNS, starred, _("Press s on a topic to star it.")),
            Section(_("Corrections"), LOG_COLUMNS, log, _("None yet. Press ? for the keys that make them.")),
        ]
    )


def _row(correction: LoggedCorrection) -> Row:
    style = QUIET if correction.undone or correction.action == "undo" else ""
    entry, title = plain(correction.entry, style), plain(correction.title, QUIET)
    return Row(
        correction.id,
        [Text(str(correction.id), QUIET), Text(clock(correction.at), QUIET), entry, title],
        opens=partial(story_page if correction.scope == "story" else topic_page, correction.subject),
        preview=[entry, title],
        subject=Subject(correction=correction.id),
    )
