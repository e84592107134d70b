"""`monitor dashboard`."""

import sys
from pathlib import Path

import click

from monitor.ui.cli.options import db_option, open_monitor, translated
from monitor.ui.cli.output import console


@click.command()
@db_option
@click.option("--once", is_flag=True, help="Print one frame and exit, as it also does into a pipe.")
@translated
def dashboard(db_path: Path, once: bool) -> None:
    """Watch what is new. Closing it leaves the daemon running.

    Press ? for the keys.

    \b
    Example:
      monitor dashboard
    """
    if once or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from monitor.ui.dashboard.frame import print_frame

        with open_monitor(db_path) as monitor:
            print_frame(console(), monitor)
    else:
        from monitor.ui.dashboard.app import run_dashboard

        run_dashboard(db_path)
