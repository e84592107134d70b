"""Times as callers give them: a moment, or a span back from the database's "now"."""

import re
from datetime import datetime, timedelta

from monitor.errors import MonitorError
from monitor.i18n import _

When = datetime | timedelta | str

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_SPAN = re.compile(r"(\d{1,5}(?:\.\d+)?) ?([mhdw])")


def parse_when(text: str) -> datetime | timedelta:
    """A date that names no zone is local."""
    if span := _SPAN.fullmatch(text.strip().lower()):
        return timedelta(**{_UNITS[span[2]]: float(span[1])})
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise MonitorError(
            _(
                "{text!r} is neither a span (30m, 6h, 3d, 2w) nor a date (2025-01-06, 2025-01-06T09:30).",
                text=text,
            )
        ) from None


def resolve(when: When, now: float) -> float:
    """Unix seconds."""
    if isinstance(when, str):
        when = parse_when(when)
    if isinstance(when, timedelta):
        return now - when.total_seconds()
    if isinstance(when, datetime):
        return when.timestamp()
    raise MonitorError(f"A time is a datetime, a timedelta, or text such as '3d', not {when!r:.40}.")
