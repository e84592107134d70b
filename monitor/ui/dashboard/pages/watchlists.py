"""Each watchlist's hits of the last week."""

from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.digest import WatchlistHits
from monitor.records.news import StoredAlert
from monitor.records.status import Status
from monitor.text.plain import one_line
from monitor.text.wording import listed
from monitor.ui.terminal.page import MOST_SECTIONS, Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import COOL, HOT, QUIET, clock, plain
from monitor.ui.terminal.topics import topic_page

LISTED = 300
COLUMNS = (Column(width=11), Column(), Column(N_("words"), 16, needs=90), Column(N_("told"), 7, right=True))
LIST_COLUMNS = (Column(width=16), Column(), Column(N_("hits"), 5, right=True))
EMPTY = N_("No hits this week. `monitor watch add WORD` starts a watchlist.")


def watchlists_page(monitor: Monitor, status: Status) -> Page:
    lists = monitor.watchlist_hits()
    if 0 < len(lists) <= MOST_SECTIONS:
        return Page([_section(each) for each in lists])
    rows = [
        Row(
            each.name,
            [plain(each.name, COOL), plain(each.alerts[0].title), Text(str(len(each.alerts)))],
            partial(_list_page, each.name),
        )
        for each in lists
    ]
    return Page([Section(_("Watchlists"), LIST_COLUMNS, rows, _(EMPTY))])


def _list_page(name: str, monitor: Monitor, status: Status) -> Page:
    found = [_section(each) for each in monitor.watchlist_hits() if each.name == name]
    return Page(found or [Section(one_line(name), COLUMNS, [], _(EMPTY))])


def _section(hits: WatchlistHits) -> Section:
    pushed = sum(alert.push for alert in hits.alerts)
    title = _(
        "{name}: {n} this week, {pushed} at once", name=one_line(hits.name), n=len(hits.alerts), pushed=pushed
    )
    return Section(title, COLUMNS, [_row(hits.name, alert) for alert in hits.alerts[:LISTED]])


def _row(name: str, alert: StoredAlert) -> Row:
    words = listed(each.word for each in alert.evidence.words if each.watchlist == name)
    later = _("digest") if alert.evidence.held else "" if alert.evidence.dismissed else _("summary")
    told = Text(_("at once"), HOT) if alert.push else Text(later, QUIET)
    cells = [Text(clock(alert.at), QUIET), plain(alert.title), plain(words, COOL), told]
    opens = partial(topic_page, alert.topic) if alert.topic else None
    preview = [plain(alert.title), plain(alert.reason, QUIET)]
    return Row((name, alert.id), cells, opens, preview=preview, subject=Subject(alert.topic))
