"""`monitor report`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.api.times import When
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.text.wording import listed
from monitor.ui.cli.options import (
    FILE,
    config_option,
    db_option,
    open_monitor,
    since_option,
    translated,
    until_option,
)
from monitor.ui.cli.output import STDERR

if TYPE_CHECKING:
    from monitor.api.monitor import Monitor
    from monitor.records.trends import Trend
    from monitor.text.query.tree import Query

TREND_STORIES = 45


@click.command()
@since_option()
@until_option
@click.option(
    "--query", "queries", multiple=True, help="Cover only what this query finds. Repeat to compare."
)
@click.option("--watchlist", "watchlists", metavar="NAME", multiple=True, help="Likewise, for a watchlist.")
@click.option("--starred", is_flag=True, help="Cover only the starred topics.")
@click.option("--notes", is_flag=True, help="With --starred: show your notes too.")
@click.option("--title", help="By default News brief, or what it covers.")
@click.option("--output", "-o", type=FILE, help="The file to write (default: a dated one, or a pipe).")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["html", "markdown"]),
    help="By default html, or markdown for a file named *.md.",
)
@db_option
@config_option
@translated
def report(
    since: When | None,
    until: When | None,
    queries: tuple[str, ...],
    watchlists: tuple[str, ...],
    starred: bool,
    notes: bool,
    title: str | None,
    output: Path | None,
    output_format: str | None,
    db_path: Path,
    config_path: Path,
) -> None:
    """Write a brief to forward: emerging topics, the biggest stories, and the map.

    It covers 24 hours, unless --since is given. With --query or --watchlist it is a brief for a client on
    the last 7 days: how much was reported, by whom, and the top stories.

    \b
    Example:
      monitor report --since 7d --output week.html
      monitor report --query 'TSMC OR 台积电' --since 30d --output tsmc.html
    """
    from monitor.ui.report.render import ReportSubject, render_html, render_markdown

    if starred and (queries or watchlists):
        raise click.UsageError("--starred goes with neither --query nor --watchlist.")
    if notes and not starred:
        raise click.UsageError("--notes goes with --starred.")
    named: dict[str, str | Query] = {**_watched(watchlists, config_path), **{each: each for each in queries}}
    subject: ReportSubject
    with open_monitor(db_path) as monitor:
        if output and output.exists() and output.samefile(db_path):
            raise MonitorError(f"{output} is the database. Name another --output.")
        if named:
            subject = _trends(monitor, named, "7d" if since is None else since, until)
            end = subject[0].end
        elif starred:
            subject = monitor.starred_brief(since, until, notes=notes)
            end = subject.end
        else:
            subject = monitor.brief(since, until)
            end = subject.end
            if not subject.mapped:
                STDERR.note(_("There is no map for that period. `monitor rebuild` draws one of recent days."))
    if title is None:
        title = _("In the news: {queries}", queries=listed(named)) if named else _("News brief")

    markdown = output_format == "markdown" if output_format else output and output.suffix.lower() == ".md"
    page = (render_markdown if markdown else render_html)(subject, title).encode()
    if not output and not markdown and sys.stdout.isatty():
        output = Path(f"report-{end.astimezone():%Y%m%d-%H%M}.html")
    if not output:
        click.echo(page, nl=False)
        return
    try:
        output.write_bytes(page)
    except OSError as error:
        raise MonitorError(f"Cannot write {output}: {error.strerror}.") from error
    click.echo(f"Wrote {output} ({len(page) / 1000:,.0f} kB).", err=True)


def _watched(names: tuple[str, ...], config_path: Path) -> dict[str, "Query"]:
    if not names:
        return {}
    from monitor.api.watchlists import WordRules

    rules = WordRules(config_path)
    return {name: rules.watchlist(name).parsed for name in names}


def _trends(
    monitor: "Monitor", named: dict[str, "str | Query"], since: When, until: When | None
) -> list["Trend"]:
    from monitor.ui.trend_wording import MOST_TRENDS

    if len(named) > MOST_TRENDS:
        raise MonitorError(f"These are {len(named)} queries and watchlists; the limit is {MOST_TRENDS}.")
    monitor.link_old_topics(STDERR)
    with monitor.one_view():
        found = [
            monitor.trend(query, since, until=until, stories=TREND_STORIES, name=name)
            for name, query in named.items()
        ]
    if not any(each.items for each in found):
        raise MonitorError("Nothing matches in that period. Try a longer --since.")
    return found
