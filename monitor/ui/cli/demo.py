"""`monitor demo`."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.ui.cli.alerts import alert_line
from monitor.ui.cli.daemon import supervise
from monitor.ui.cli.options import FILE, open_monitor, translated
from monitor.ui.cli.output import console

if TYPE_CHECKING:
    from monitor.daemon.service import Daemon
    from monitor.demo.newsroom import Newsroom

TICK_SECONDS = 0.1


@click.command()
@click.option(
    "--db", "db_path", type=FILE, help="Keep the day in this new database, to try other commands on."
)
@translated
def demo(db_path: Path | None) -> None:
    """Watch a small story emerge beside a big one, on a fictional news day. Needs no network or config.

    Into a pipe, it prints the alerts as they fire and then the last frame.

    \b
    Example:
      monitor demo
    """
    if db_path and db_path.exists():
        raise MonitorError(f"{db_path} exists already. The demo writes only to a new database.")
    click.echo(
        _("A fictional day in Port Ansel, at 15 minutes a second. The first start is slower."), err=True
    )

    from monitor.daemon.service import Daemon
    from monitor.demo.newsroom import Newsroom

    newsroom = Newsroom()
    with tempfile.TemporaryDirectory(prefix="monitor-demo-") as folder, newsroom.serving() as config:
        daemon = Daemon(
            db_path or Path(folder, "demo.db"), config, clock=newsroom.clock, tick_seconds=TICK_SECONDS
        )
        if sys.stdin.isatty() and sys.stdout.isatty():
            supervise(daemon, headless=False)
        else:
            _narrate(daemon, newsroom)


def _narrate(daemon: "Daemon", newsroom: "Newsroom") -> None:
    from monitor.ui.dashboard.frame import print_frame

    told = 0
    with daemon.running(), open_monitor(daemon.db_path) as monitor:
        while not daemon.stopping.wait(TICK_SECONDS) and newsroom.clock() < newsroom.closing_time:
            for alert in monitor.alerts(after=told):
                click.echo(alert_line(alert))
                told = alert.id
        click.echo()
        print_frame(console(), monitor)
