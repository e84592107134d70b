"""`monitor trend`."""

from pathlib import Path

import click

from monitor.api.times import When
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.ui.cli.options import (
    db_option,
    format_option,
    open_monitor,
    since_option,
    translated,
    until_option,
)
from monitor.ui.cli.output import STDERR, console, print_records


@click.command()
@click.argument("queries", metavar="QUERY...", nargs=-1, required=True)
@since_option("7d")
@until_option
@click.option(
    "--timezone", metavar="NAME", help="Of the days, such as Asia/Taipei (default: this machine's)."
)
@click.option(
    "--stories", type=click.IntRange(0, 100), default=5, show_default=True, help="To list for each query."
)
@db_option
@format_option
@translated
def trend(
    queries: tuple[str, ...],
    since: When,
    until: When | None,
    timezone: str | None,
    stories: int,
    db_path: Path,
    output_format: str,
) -> None:
    """Chart a query's coverage: how much, by whom, up or down.

    Each argument is one query, as for `search`. Several stand side by side. As data, a row is a day.

    \b
    Example:
      monitor trend 'TSMC OR 台积电' --since 30d
      monitor trend Nvidia Intel '"export controls"' --format csv
    """
    from monitor.records.trends import TrendDay
    from monitor.text.query.parsing import parse_query
    from monitor.text.query.tree import names_a_section
    from monitor.ui.trend_wording import MOST_TRENDS, zone_note

    if len(queries) > MOST_TRENDS:
        raise MonitorError(
            _(
                "These are {n:,} queries; the limit is {limit}. Put quotes around each.",
                n=len(queries),
                limit=MOST_TRENDS,
            )
        )
    stories = stories if output_format == "table" else 0
    with open_monitor(db_path) as monitor:
        if stories or any(names_a_section(parse_query(each)) for each in queries):
            monitor.link_old_topics(STDERR)
        with monitor.one_view():
            found = [
                monitor.trend(each, since, until=until, timezone=timezone, stories=stories)
                for each in queries
            ]
    if output_format != "table":
        print_records((day for each in found for day in each.days), TrendDay, output_format)
        STDERR.note(zone_note(found[0]))
        return

    from rich.text import Text

    from monitor.ui.terminal.trends import trend_lines

    screen = console()
    screen.print(Text("\n").join(trend_lines(found, screen.width)), soft_wrap=True)
