"""`monitor status`."""

from pathlib import Path

import click

from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.text.wording import label
from monitor.ui.cli.options import db_option, format_option, open_monitor, translated
from monitor.ui.cli.output import heading, print_records, print_table


@click.command()
@click.option("--strict", is_flag=True, help="Also fail when any one feed or push is in trouble.")
@db_option
@format_option
@translated
def status(strict: bool, db_path: Path, output_format: str) -> None:
    """Say whether the monitor is working; exit with 1 if not.

    It is not when the daemon is down or has stopped polling, when half of the feeds fail, or when a
    channel is failing.

    \b
    Example:
      monitor status --format jsonl
    """
    with open_monitor(db_path) as monitor:
        found = monitor.status(strict=strict)
    if output_format == "table":
        names = (name for name in found.json_keys() if name not in ("problem", "channels"))
        checks = {heading(name): getattr(found, name) for name in names}
        checks[heading("daemon")] = label("daemon", found.daemon)
        checks |= {_("channel {name}", name=channel.name): channel.summary for channel in found.channels}
        # Numbers as text, or an error among them would be aligned to the right.
        print_table({"check": k, "result": str(v) if type(v) is int else v} for k, v in checks.items())
    else:
        print_records([found], type(found), output_format)
    if found.problem:
        raise MonitorError(found.problem)
