"""`monitor backup` and `monitor prune`."""

from pathlib import Path

import click

from monitor.api.times import When
from monitor.ui.cli.options import FILE, WHEN, db_option, open_monitor
from monitor.ui.cli.output import STDERR


@click.command()
@click.argument("target", type=FILE)
@db_option
def backup(target: Path, db_path: Path) -> None:
    """Copy the database to a new file. Safe while the daemon runs.

    \b
    Example:
      monitor backup monitor-2025-01-06.db
    """
    with open_monitor(db_path) as monitor:
        monitor.backup(target)
    click.echo(f"Wrote {target} ({target.stat().st_size / 1e6:,.1f} MB).", err=True)


@click.command()
@click.option(
    "--older-than", type=WHEN, required=True, help="An age (90d, 12w) or a local date (2025-01-06)."
)
@click.option("--dry-run", is_flag=True, help="Only count what would go.")
@click.option("--shrink", is_flag=True, help="Then make the file smaller. Polling waits meanwhile.")
@db_option
def prune(older_than: When, dry_run: bool, shrink: bool, db_path: Path) -> None:
    """Delete topics that ended long ago, with their items and alerts. Safe while the daemon runs.

    \b
    Example:
      monitor prune --older-than 90d --dry-run
    """
    with open_monitor(db_path) as monitor:
        pruned = monitor.prune(older_than, dry_run=dry_run, shrink=shrink)
    STDERR.note(
        f"{'Would delete' if dry_run else 'Deleted'} {pruned.items:,} items in {pruned.topics:,} topics."
    )
    if pruned.spared:
        STDERR.note(
            f"{pruned.spared:,} older items stay: their topics went on, are starred or followed, "
            "or are still in the live window."
        )
