"""`monitor search` and `monitor export`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.api.times import When
from monitor.i18n import N_, _, ngettext
from monitor.text.wording import sentences
from monitor.ui.cli.options import (
    db_option,
    format_option,
    open_monitor,
    since_option,
    translated,
    until_option,
)
from monitor.ui.cli.output import STDERR, print_data, print_records
from monitor.ui.rows import item_rows

if TYPE_CHECKING:
    from monitor.api.monitor import Monitor
    from monitor.records.news import StoredItem

TABLE_ROWS = 30
NO_ITEMS = N_("No items.")


def print_items(
    monitor: "Monitor", items: Iterable["StoredItem"], output_format: str, empty: str = NO_ITEMS
) -> None:
    from monitor.records.news import StoredItem

    if output_format != "table" and monitor.corrections(1):
        print_data(item_rows(monitor, items), (*StoredItem.json_keys(), "corrections"), output_format)
        return
    print_records(
        items, StoredItem, output_format, table=("topic", "time", "publisher", "headline"), empty=empty
    )


@click.command()
@click.argument("query", nargs=-1, required=True)
@since_option()
@until_option
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    help=f"At most this many; 0 for all.  [default: {TABLE_ROWS} in a table, else all]",
)
@db_option
@format_option
@translated
def search(
    query: tuple[str, ...],
    since: When | None,
    until: When | None,
    limit: int | None,
    db_path: Path,
    output_format: str,
) -> None:
    """Find items by their words, newest first.

    An item must hold every word and "quoted phrase". A query may also use OR, NOT, (parentheses), title:,
    source:, section: and lang:. Simplified and Traditional find each other.

    \b
    Example:
      monitor search '台积电 "supply chain"' --since 3d
      monitor search 'title:(TSMC OR 台积电) NOT source:Reuters' --until 2025-01-06
    """
    from monitor.text.query.parsing import parse_query
    from monitor.text.query.tree import names_a_section
    from monitor.ui.wording import NO_MATCH

    if limit is None:
        limit = TABLE_ROWS if output_format == "table" else 0
    parsed = parse_query(" ".join(query))
    with open_monitor(db_path) as monitor:
        if output_format != "table" or names_a_section(parsed):  # a row names its story and section
            monitor.link_old_topics(STDERR)
        with monitor.one_view():
            total = monitor.count(parsed, since, until=until)
            print_items(
                monitor,
                islice(monitor.matches(parsed, since, until=until), limit or None),
                output_format,
                NO_MATCH,
            )
    found = ngettext("{n:,} item matches.", "{n:,} items match.", total)
    if 0 < limit < total:
        found = sentences([found, _("These are the newest {n:,}; --limit 0 gives them all.", n=limit)])
    if total or output_format != "table":
        click.echo(found, err=output_format != "table")


@click.command()
@click.argument("what", type=click.Choice(["items", "alerts"]))
@since_option()
@db_option
@click.option(
    "--format", "output_format", type=click.Choice(["jsonl", "csv"]), default="jsonl", show_default=True
)
def export(what: str, since: When | None, db_path: Path, output_format: str) -> None:
    """Write every item or alert, oldest first.

    `monitor replay` of exported items decides as the daemon did.

    \b
    Example:
      monitor export items --format csv > items.csv
    """
    from monitor.records.news import StoredAlert

    with open_monitor(db_path) as monitor:
        if what == "items":
            monitor.link_old_topics(STDERR)
            with monitor.one_view():
                print_items(monitor, monitor.items(since), output_format)
        else:
            print_records(monitor.alerts(since), StoredAlert, output_format)
