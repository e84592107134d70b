"""`monitor digest`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.api.times import When
from monitor.i18n import _
from monitor.text.wording import aside, counted
from monitor.ui.cli.options import db_option, format_option, open_monitor, since_option, translated
from monitor.ui.cli.output import STDERR, print_records

if TYPE_CHECKING:
    from monitor.records.digest import Digest

HITS = 5  # shown of each watchlist


@click.command()
@since_option()
@click.option("--all", "every_hit", is_flag=True, help=f"Every hit of a watchlist, not only its best {HITS}.")
@db_option
@format_option
@translated
def digest(since: When | None, every_hit: bool, db_path: Path, output_format: str) -> None:
    """Catch up on what came since the last digest.

    The biggest stories, the new small ones, those you follow and your watchlists. With --since, the next
    digest still begins where the last one ended.

    \b
    Example:
      monitor digest
      monitor digest --all --since 1d
    """
    from monitor.records.news import DigestLine

    with open_monitor(db_path) as monitor:
        found = monitor.digest(since)
        if output_format != "table":
            print_records(found.lines, DigestLine, output_format)
        elif found.lines:
            _print(found, None if every_hit else HITS)
        else:
            STDERR.note(
                _("Nothing new since {time:%m-%d %H:%M}. Try --since 1d.", time=found.since.astimezone())
            )
        if since is None:
            monitor.mark_digested(found)


def _print(digest: "Digest", most_hits: int | None) -> None:
    from monitor.records.digest import by_heading
    from monitor.text.plain import one_line

    since = digest.since.astimezone()
    click.echo(_("From {start:%m-%d %H:%M} to {end:%m-%d %H:%M}", start=since, end=digest.until.astimezone()))
    left_out = 0
    for heading, lines in by_heading(digest.lines).items():
        shown = lines[:most_hits] if lines[0].watchlist else lines
        left_out += len(lines) - len(shown)
        name, share = one_line(heading), _("{shown} of {all}", shown=len(shown), all=len(lines))
        click.secho(f"\n{aside(name, share) if len(shown) < len(lines) else name}", bold=True)
        for line in shown:
            facts = _("{text}, topic {topic}", text=counted(line.publishers, "publisher"), topic=line.topic)
            facts = _("{text}, pushed", text=facts) if line.pushed else facts
            click.echo(f"• {one_line(line.title)}{click.style(aside('', facts), dim=True)}")
    if left_out:
        more = _("and {n} more: monitor digest --all --since {time:%Y-%m-%dT%H:%M}", n=left_out, time=since)
        click.echo(f"\n{more}")
