"""Colours and short forms. Every colour reads on a light and on a dark terminal."""

from datetime import datetime, timedelta

from rich.text import Text

from monitor.i18n import N_, _
from monitor.item import DAY, HOUR
from monitor.text.plain import one_line

HOT = "dark_orange3"
COOL = "deep_sky_blue3"
GOOD = "spring_green3"
BAD = "bold red1"
QUIET = "dim"
DOT = Text.assemble((" · ", QUIET))

LANGUAGE_MARKS = {"zh": "中", "en": N_("EN")}


def plain(text: object, style: str = "") -> Text:
    """Outside text, which can carry no markup or escape sequence to the screen."""
    return Text(one_line(str(text)), style)


def span(length: timedelta) -> str:
    seconds = max(length.total_seconds(), 0)
    if seconds < HOUR:
        return _("{n}m", n=int(seconds // 60))
    return _("{n}h", n=int(seconds // HOUR)) if seconds < 2 * DAY else _("{n}d", n=int(seconds // DAY))


def ago(then: datetime | None, now: datetime) -> str:
    if then is None:
        return _("never")
    seconds = int((now - then).total_seconds())
    if seconds < HOUR:
        return _("{n}m ago", n=seconds // 60) if seconds >= 60 else _("just now")
    return (
        _("{n}h ago", n=int(seconds // HOUR)) if seconds < 2 * DAY else _("{n}d ago", n=int(seconds // DAY))
    )


def clock(time: datetime) -> str:
    return f"{time.astimezone():%m-%d %H:%M}"


def fitted(text: Text, width: int, *, right: bool = False) -> Text:
    """Exactly `width` terminal cells, of which a Chinese character takes two."""
    text = Text.assemble(text)
    text.truncate(max(width, 1), overflow="ellipsis")
    text.align("right" if right else "left", width)
    return text


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a text at each end. The right one gives way when they do not fit."""
    room = width - right.cell_len
    return fitted(left, room) + right if left.cell_len < room else fitted(left, width)
