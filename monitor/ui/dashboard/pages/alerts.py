"""The latest alerts. Showing them marks them read."""

from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.news import StoredAlert
from monitor.records.status import Status
from monitor.text.wording import clauses, label, labelled, listed
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import BAD, COOL, HOT, QUIET, clock, plain
from monitor.ui.terminal.topics import topic_page

LISTED = 300
COLUMNS = (
    Column(width=1),
    Column(width=11),
    Column(width=10),
    Column(),
    Column(N_("why"), 32, needs=110),
    Column(N_("push"), 8, right=True),
)
KIND_STYLES = {"rising": HOT, "escalation": HOT, "follow": HOT, "health": BAD, "backlog": QUIET}


def alerts_page(fresh: set[int], monitor: Monitor, status: Status) -> Page:
    """`fresh` gathers the alerts that were unread, so that they stand out until the screen is left."""
    alerts = monitor.latest_alerts(LISTED)
    fresh.update(alert.id for alert in alerts if not alert.read)
    rows = [_row(alert, alert.id in fresh) for alert in alerts]
    empty = _("No alerts yet. One comes when a new story reaches three publishers.")
    page = Page([Section(_("Alerts"), COLUMNS, rows, empty)])
    if status.unread_alerts:
        page.when_read = partial(monitor.mark_read, through=alerts[0].id)
    return page


def _row(alert: StoredAlert, unread: bool) -> Row:
    cells = [
        Text("●" if unread else "", HOT),
        Text(clock(alert.at), QUIET),
        Text(label("kind", alert.kind), KIND_STYLES.get(alert.kind, COOL)),
        plain(_titled(alert), "bold" if unread else ""),
        plain(alert.reason, QUIET),
        _push_mark(alert),
    ]
    opens = partial(topic_page, alert.topic) if alert.topic else None
    unsent = [labelled(each.channel, each.error) for each in alert.deliveries if each.error]
    note = plain(clauses(unsent), BAD) if unsent else plain(alert.reason, QUIET)
    return Row(alert.id, cells, opens, preview=[plain(alert.title), note], subject=Subject(alert.topic))


def _titled(alert: StoredAlert) -> str:
    """A hit names its lists, also where there is no room for the reason."""
    return f"{listed(alert.watchlists)} › {alert.title}" if alert.kind == "watch" else alert.title


def _push_mark(alert: StoredAlert) -> Text:
    """It says "sent" only when every channel has it."""
    word = next(iter(alert.outcomes), "")
    return Text(label("outcome", word), {"sent": HOT, "waiting": QUIET, "not sent": QUIET}.get(word, BAD))
