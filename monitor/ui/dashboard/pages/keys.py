"""The list of keys and marks."""

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.status import Status
from monitor.ui.terminal.page import Column, Page, Row, Section

COLUMNS = (Column(width=16), Column())
KEYS = {
    N_("1 to 7"): N_("Topics, alerts, feeds, snapshots, map, your desk, watchlists"),
    "↑ ↓  k j": N_("Move; while the cursor shows, rows keep their places"),
    "PgUp PgDn": N_("Move by a page; Home and End go to the ends"),
    "← → ↑ ↓": N_("Move on the map"),
    "Tab": N_("Go to the next list, as does moving past the end of one"),
    "Enter": N_("Open the story, topic or node; open an article in the browser"),
    "Esc": N_("Go back; on a first screen, let the rows move again"),
    "/": N_("Search"),
    "?": N_("This list"),
    "q": N_("Quit; a daemon in another process keeps running"),
    "m": N_("Merge: press it on one topic, then on the other"),
    "d": N_("Detach the item into a topic of its own"),
    N_("Space"): N_("Pick several rows for m or d"),
    "r": N_("Rename the topic"),
    "s  S": N_("Star it, with a note; remove the star"),
    "x  X": N_("Dismiss it; dismiss its whole story. Again, bring it back"),
    "f  F": N_("Follow it; follow its whole story. Again, stop"),
    "+  -  0": N_("More, less or none of the topic's section"),
    "p": N_("The sections, and how much you want of each"),
    "u": N_("Undo the last correction, or on the desk the chosen one"),
    "c": N_("Catch up: count new items from now on"),
    "●": N_("Emerging: a small new topic that raised an alert"),
    "▲": N_("Chosen for a push"),
    N_("Iran › …"): N_("Part of that story; under Running, the story and its latest turn"),
    "+3": N_("Items that came since you last looked"),
    "★  ◆": N_("Starred; followed"),
    N_("pubs"): N_("Publishers that carry it"),
    N_("growth"): N_("Items over its life, or over the last day if it is older"),
    N_("中›EN"): N_("In both languages, Chinese first"),
    N_("dim title"): N_("Backlog: it was already in the feeds when they were added"),
}


def keys_page(monitor: Monitor, status: Status) -> Page:
    rows = [Row(key, [Text(_(key), "bold"), Text(_(meaning))]) for key, meaning in KEYS.items()]
    return Page([Section(_("Keys and marks"), COLUMNS, rows)])
