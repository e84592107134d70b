"""The lines at the top and the bottom of every screen."""

from datetime import datetime

from rich.text import Text

from monitor.i18n import NP_, _, pgettext
from monitor.records.status import Status
from monitor.text.wording import counted, listed
from monitor.ui.terminal.style import BAD, COOL, DOT, GOOD, HOT, QUIET, ago, clock, plain, spread

TABS = NP_("tab", "Topics", "Alerts", "Feeds", "Snapshots", "Map", "Desk", "Hits")
ROOMY = 87  # columns; with fewer, the tabs close up to leave room for the time
_NAME = Text(" monitor ", f"bold reverse {COOL}")


def title_bar(current: str | None, now: datetime, width: int) -> Text:
    """With no current tab, as on paper, it shows no tabs."""
    line, gap = Text.assemble(_NAME), "  " if width >= ROOMY else " "
    for number, name in enumerate(TABS if current else (), 1):
        style = "bold underline" if name == current else ""
        line += Text.assemble(gap, (f"{number} ", QUIET), (pgettext("tab", name), style))
    return spread(line, Text(f"{clock(now)} ", QUIET), width)


def status_bar(status: Status, width: int, hint: str = "") -> Text:
    parts = [Text(_("● live"), GOOD) if status.running else Text(_("○ daemon not running"), BAD)]
    if status.feeds:
        working = _("{ok}/{feeds} feeds ok", ok=status.feeds_ok, feeds=status.feeds)
        parts.append(Text(working, BAD if status.feeds_in_trouble else ""))
        if last := status.last_poll:
            parts.append(
                Text(_("polled {when}", when=ago(last, status.now) if status.running else clock(last)))
            )
        else:
            parts.append(Text(_("not polled yet")))
    if troubled := [channel.name for channel in status.channels if channel.state != "ok"]:
        parts.insert(
            1, plain(_("no pushes to {names}", names=listed(troubled)), BAD)
        )  # early, so that it is never cut
    unread = status.unread_alerts
    parts.append(Text(counted(unread, "unread alert"), HOT if unread else QUIET))
    return spread(Text.assemble(" ", DOT.join(parts)), Text(f"{hint} ", QUIET), width)
