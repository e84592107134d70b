"""`monitor sections`."""

from pathlib import Path

import click

from monitor.ui.cli.options import db_option, format_option, open_monitor, translated
from monitor.ui.cli.output import STDERR, print_records


@click.command()
@click.argument("amount", required=False, type=click.Choice(["more", "usual", "less", "none"]))
@click.argument("names", nargs=-1, metavar="[SECTION]...")
@db_option
@format_option
@translated
def sections(amount: str | None, names: tuple[str, ...], db_path: Path, output_format: str) -> None:
    """List the sections, or ask for more, less or none of some.

    That holds for pushes and the first screen. The counts are of the last 24 hours.

    \b
    Example:
      monitor sections none sport entertainment
    """
    from monitor.records.sections import SectionSummary

    if amount and not names:
        raise click.UsageError(f"Name a section, as in `monitor sections {amount} sport`.")
    with open_monitor(db_path) as monitor:
        monitor.link_old_topics(STDERR)
        if amount:
            monitor.prefer(amount, *names)
        print_records(monitor.sections(), SectionSummary, output_format)
