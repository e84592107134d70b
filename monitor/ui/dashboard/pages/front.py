"""The first screen: what is new, above what is big."""

from monitor.api.monitor import Monitor
from monitor.i18n import _
from monitor.records.status import Status
from monitor.ui.terminal.page import Page
from monitor.ui.terminal.stories import front_lists
from monitor.ui.terminal.style import BAD, plain

LISTED = 60


def front_page(monitor: Monitor, status: Status, limit: int = LISTED) -> Page:
    if status.newest_item is not None:
        nothing_new = _("Nothing new in the last day. A new topic appears here as soon as a feed has it.")
    elif status.running:
        nothing_new = _("Waiting for the first items. The Feeds screen shows how polling is going.")
    else:
        nothing_new = _("No items yet. Start `monitor run`, or see it at work with `monitor demo`.")
    lists = front_lists(monitor.front_page(limit=limit), status.now, nothing_new)
    # The status line already says when the daemon is not running.
    return Page(lists, [plain(status.problem, BAD)] if status.running and status.problem else [])
