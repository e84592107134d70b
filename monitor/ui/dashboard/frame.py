"""The first screen, printed once."""

from rich.console import Console

from monitor.api.monitor import Monitor
from monitor.ui.dashboard.bars import status_bar, title_bar
from monitor.ui.dashboard.pages.front import LISTED, front_page
from monitor.ui.terminal.printing import print_page

FEWEST_LINES = 16
BARS_AND_HEADINGS = 8


def print_frame(console: Console, monitor: Monitor) -> None:
    """Cut to the console's height."""
    room = max(console.height - BARS_AND_HEADINGS, FEWEST_LINES)
    with monitor.one_view():
        status = monitor.status()
        page = front_page(monitor, status, min(room, LISTED))
    new, running = page.sections
    room -= new.keep(max(room * new.share // (new.share + running.share), room - running.height))
    running.keep(room)
    console.print(title_bar(None, status.now, console.width))
    print_page(console, page)
    console.print()
    console.print(status_bar(status, console.width))
