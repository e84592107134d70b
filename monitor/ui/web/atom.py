"""Atom feeds of alerts."""

from collections.abc import Sequence
from uuid import UUID, uuid5

from monitor.api.monitor import Monitor
from monitor.i18n import _
from monitor.records import moment
from monitor.records.news import StoredAlert
from monitor.ui.web.rendering import rendered
from monitor.ui.web.visit import ATOM, Refusal, Visit, WebReply

ENTRIES = 200
WATCHED = "30d"
# Feed readers know entries by ids that are made from this. A change would repeat every entry.
_NAMESPACE = UUID("6f0c8a53-7d1e-4b52-9a44-3c5be1d2f790")


def everything(monitor: Monitor, visit: Visit) -> WebReply:
    return _feed(visit, _("New topics and pushes"), monitor.announcements(ENTRIES))


def pushes(monitor: Monitor, visit: Visit) -> WebReply:
    return _feed(visit, _("Pushes"), monitor.announcements(ENTRIES, only="pushes"))


def emerging(monitor: Monitor, visit: Visit) -> WebReply:
    return _feed(visit, _("Emerging topics"), monitor.announcements(ENTRIES, only="emerging"))


def watchlist(monitor: Monitor, visit: Visit) -> WebReply:
    name = visit.text("name")
    hits = [hit for each in monitor.watchlist_hits(WATCHED) if each.name == name for hit in each.alerts]
    if not hits and name not in visit.watchlists:
        raise Refusal(404, _("There is no watchlist of that name."))
    return _feed(visit, _("Watchlist {name}", name=name), hits[:ENTRIES])


def _feed(visit: Visit, title: str, alerts: Sequence[StoredAlert]) -> WebReply:
    return rendered(
        "atom.xml",
        visit,
        ATOM,
        title=title,
        id=uuid5(_NAMESPACE, visit.path).urn,
        updated=max((alert.at for alert in alerts), default=moment(0)),
        entries=[(_entry_id(alert), alert) for alert in alerts],
    )


def _entry_id(alert: StoredAlert) -> str:
    """From what never changes: neither a merge, a new address nor another language makes it new."""
    return uuid5(_NAMESPACE, f"{alert.id} {alert.kind} {alert.at.isoformat()} {alert.items[:1]}").urn
