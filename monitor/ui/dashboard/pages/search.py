"""Items that match a query."""

from datetime import datetime
from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.news import StoredItem
from monitor.records.status import Status
from monitor.text.query.parsing import QueryError, parse_query
from monitor.ui.terminal.page import Column, Page, Row, Section
from monitor.ui.terminal.style import COOL, QUIET, plain, span
from monitor.ui.terminal.topics import item_row, topic_page
from monitor.ui.wording import NO_MATCH

LISTED = 100
HINT = N_('Type words or a "quoted phrase". Also: OR, NOT, ( ), title:, source:, section:, lang:')
ITEM_COLUMNS = (Column(), Column(N_("publisher"), 12), Column(N_("age"), 4, right=True, spans=True))


def search_page(query: str, monitor: Monitor, status: Status) -> Page:
    try:
        parsed = parse_query(query)
    except QueryError as error:  # such as a section that is half typed
        return Page([Section(_("Items"), ITEM_COLUMNS, [], str(error))])
    rows = [found_row(item, status.now) for item in monitor.search(parsed, limit=LISTED)]
    if not query.strip():
        title, empty = _("Items"), _(HINT)
    else:
        title = (
            _("The newest {n} of {all:,}", n=LISTED, all=monitor.count(parsed))
            if len(rows) == LISTED
            else _("{n} found", n=len(rows))
        )
        empty = _(NO_MATCH)
    return Page([Section(title, ITEM_COLUMNS, rows, empty)])


def found_row(item: StoredItem, now: datetime) -> Row:
    """An item away from its topic, to which Enter leads."""
    cells = [plain(item.headline), plain(item.publisher or "", COOL), Text(span(now - item.time), QUIET)]
    row = item_row(item, cells)
    row.opens = partial(topic_page, item.topic)
    return row
