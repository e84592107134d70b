"""`monitor alerts review` and `monitor alerts compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.api.times import When
from monitor.i18n import _
from monitor.text.wording import labelled
from monitor.ui.cli.options import EXISTING_FILE, FILE, db_option, open_monitor, since_option, translated
from monitor.ui.cli.output import STDERR, heading, print_records, print_table

if TYPE_CHECKING:
    from monitor.records.review import PushOutcome, Review


big_option = click.option(
    "--big",
    type=click.IntRange(1, 10**6),
    help="The publishers of a big story.  [default: 8, fewer for few feeds]",
)
limit_option = click.option(
    "--limit", type=click.IntRange(0), default=10, show_default=True, help="Stories listed."
)


@click.command()
@since_option("4w")
@big_option
@limit_option
@db_option
@click.option("--format", "output_format", type=click.Choice(["table", "jsonl"]), default="table")
@translated
def review(since: When, big: int | None, limit: int, db_path: Path, output_format: str) -> None:
    """Show which big stories were missed and why, then how many pushes grew big and how early they came.

    \b
    Example:
      monitor alerts review --since 2w
    """
    from monitor.records.review import MissedTopic, Review

    with open_monitor(db_path) as monitor:
        found = monitor.review(since, big=big, limit=limit)
    if output_format == "jsonl":
        print_records([found], Review, output_format)
        return
    count = found.big_stories_missed + found.missed_inside_older_topics
    big = found.publishers_of_a_big_story
    missed = _("Missed, though {big} or more publishers reported it: {n}", big=big, n=count)
    if 0 < len(found.missed) < count:
        missed = _("{text}, the biggest {n}", text=missed, n=len(found.missed))
    click.echo(missed)
    if found.missed:
        print_records(found.missed, MissedTopic, "table")
    click.echo()
    _print_figures(value=found)


@click.command()
@click.argument("trial", metavar="CONFIG", type=EXISTING_FILE)
@since_option("4w")
@big_option
@limit_option
@click.option("--keep", type=FILE, help="Keep the scratch database, as this new file.")
@db_option
@translated
def compare(trial: Path, since: When, big: int | None, limit: int, keep: Path | None, db_path: Path) -> None:
    """Replay the stored items under another config, and show what would have changed.

    It works in a scratch database and sends nothing. The daemon can go on running.

    \b
    Example:
      monitor alerts compare trial.yaml
    """
    from monitor.config.loading import load_config

    config = load_config(trial)
    with open_monitor(db_path) as monitor:
        found = monitor.compare(config, since, big=big, keep=keep, progress=STDERR)
    _print_figures(stored=found.stored, trial=found.trial)
    _print_pushes(_("Pushed only in the trial"), found.gained, limit)
    _print_pushes(_("No longer pushed"), found.lost, limit)


def _print_figures(**reviews: "Review") -> None:
    def cell(figure: float | None) -> str:
        return "-" if figure is None else f"{figure:g}"

    print_table(
        {"figure": heading(name.replace("_percent", ", %"))}
        | {column: cell(getattr(found, name)) for column, found in reviews.items()}
        for name in next(iter(reviews.values())).json_keys()
        if name != "missed"
    )


def _print_pushes(title: str, pushes: Sequence["PushOutcome"], limit: int) -> None:
    click.echo(f"\n{labelled(title, len(pushes))}")
    if latest := pushes[::-1][:limit]:
        print_table(
            {
                "at": push.alert.at,
                "kind": push.alert.kind,
                "publishers_then": len(push.alert.publishers),
                "publishers_now": push.publishers_now,
                "title": push.alert.title,
            }
            for push in latest
        )
