"""The alerts that a feed reader gets."""

from typing import Literal

from monitor.api.view import View
from monitor.item import DAY
from monitor.records.news import StoredAlert
from monitor.store import alerts
from monitor.store.periods import Among, Period

Announced = Literal["pushes", "emerging"]


def latest(view: View, limit: int, only: Announced | None) -> list[StoredAlert]:
    """A topic that the user has hidden is left out, unless it was pushed."""
    if only == "pushes":
        return alerts.latest_pushes(view.db, limit)
    found = (alerts.latest_emerging if only else alerts.latest_announcements)(view.db, limit)
    period = Period(min((alert.at.timestamp() for alert in found), default=view.now) - DAY, view.now)
    among = Among(topics={alert.topic for alert in found if alert.topic})
    shown = {topic.id for topic in view.active(period, among)}
    return [alert for alert in found if alert.push or alert.topic in shown]
