"""Every feed, those in trouble first."""

from datetime import datetime
from typing import get_args

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.status import FeedCondition, FeedStatus, Status
from monitor.text.wording import label
from monitor.ui.terminal.page import Column, Page, Row, Section
from monitor.ui.terminal.style import BAD, GOOD, HOT, QUIET, ago, plain
from monitor.ui.wording import NO_FEEDS

COLUMNS = (Column(width=7), Column(width=16), Column(), Column(N_("polled"), 8), Column(N_("new item"), 8))
STATE_STYLES = {"failing": BAD, "gone": BAD, "stale": HOT, "waiting": QUIET, "ok": GOOD}
STATE_NOTES = {
    "gone": N_("The server says that this feed is gone, so it is no longer polled."),
    "stale": N_("It answers, but has had nothing new for weeks."),
    "waiting": N_("Not polled yet."),
}


def feeds_page(monitor: Monitor, status: Status) -> Page:
    order = get_args(FeedCondition)
    feeds = sorted(monitor.feeds(), key=lambda feed: (order.index(feed.state), feed.publisher.casefold()))
    rows = [_row(feed, status.now) for feed in feeds]
    return Page([Section(_("Feeds"), COLUMNS, rows, _(NO_FEEDS))])


def _row(feed: FeedStatus, now: datetime) -> Row:
    note = _(STATE_NOTES.get(feed.state, ""))
    if feed.state == "failing":
        worked = ago(feed.last_success, now)
        note = _("{error} ({n} in a row; last worked: {ago})", error=feed.error, n=feed.failures, ago=worked)
    cells = [
        Text(label("state", feed.state), STATE_STYLES[feed.state]),
        plain(feed.publisher),
        plain(feed.url, QUIET),
        Text(ago(feed.last_poll, now)),
        Text(ago(feed.last_new_item, now)),
    ]
    second_line = plain(feed.error) if feed.error else None
    return Row(feed.id, cells, second_line=second_line, preview=[plain(feed.url, QUIET), plain(note)])
