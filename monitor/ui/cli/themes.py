"""`monitor rebuild`, `monitor themes` and `monitor snapshots`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from monitor.i18n import N_, _, pgettext
from monitor.text.wording import listed
from monitor.ui.cli.options import config_option, db_option, format_option, open_monitor, translated
from monitor.ui.cli.output import STDERR, print_data, print_records, print_table

if TYPE_CHECKING:
    from monitor.api.monitor import Monitor

TABLE_TOPICS = 30
SCORES_TABLE = ("method", "clusters", "silhouette", "imbalance", "agreement", "intact")


@click.command()
@db_option
@config_option
@format_option
@translated
def rebuild(db_path: Path, config_path: Path, output_format: str) -> None:
    """Find the themes of the recent items now, and store them as a snapshot.

    It is safe beside a running daemon, and needs no config.

    \b
    Example:
      monitor rebuild
    """
    from monitor.config import Config
    from monitor.config.loading import load_config

    named = click.get_current_context().get_parameter_source("config_path") is not ParameterSource.DEFAULT
    # Without the rest, so that no channel's secret need be set.
    config = load_config(config_path, only=["text", "themes"]) if named or config_path.exists() else Config()
    with open_monitor(db_path) as monitor:
        STDERR.note(_("Rebuilding with {methods}...", methods=listed(config.themes.methods)))
        monitor.rebuild(config)
        _print_themes(monitor, output_format)


@click.command()
@click.argument("theme", type=click.IntRange(1, 2**63 - 1), required=False)
@click.option("--absorbed", is_flag=True, help="List the minority topics that only the sampler kept apart.")
@db_option
@format_option
@translated
def themes(theme: int | None, absorbed: bool, db_path: Path, output_format: str) -> None:
    """List the broad themes of the latest rebuild with their growth, or the topics of one THEME.

    \b
    Example:
      monitor themes
      monitor themes 3
      monitor themes --absorbed
    """
    from monitor.records.themes import AbsorbedTopic, TopicShare

    with open_monitor(db_path) as monitor, monitor.one_view():
        if absorbed and (theme or monitor.snapshots(1)):
            empty = N_("The latest rebuild absorbed no minority topic.")
            print_records(monitor.absorbed_topics(theme=theme), AbsorbedTopic, output_format, empty=empty)
        elif theme:
            topics = monitor.theme_topics(theme, TABLE_TOPICS if output_format == "table" else None)
            print_records(topics, TopicShare, output_format)
        else:
            _print_themes(monitor, output_format)


@click.command()
@click.option(
    "--limit", type=click.IntRange(1, 10**6), default=10, show_default=True, help="How many rebuilds."
)
@db_option
@format_option
@translated
def snapshots(limit: int, db_path: Path, output_format: str) -> None:
    """Show the metrics of the latest rebuilds, a row for each method, newest first.

    \b
    Example:
      monitor snapshots --limit 24 --format csv
    """
    from monitor.records.themes import MethodScores, Snapshot
    from monitor.ui.wording import NO_REBUILD

    with open_monitor(db_path) as monitor:
        pairs = [(snapshot, scores) for snapshot in monitor.snapshots(limit) for scores in snapshot.scores]
    if output_format == "table":
        rows = (
            {"at": each.at} | {key: getattr(scores, key) for key in SCORES_TABLE} for each, scores in pairs
        )
        print_table(rows, NO_REBUILD)
    else:
        keys = Snapshot.json_keys() + MethodScores.json_keys()
        print_data((each.to_json() | scores.to_json() for each, scores in pairs), keys, output_format)


def _print_themes(monitor: "Monitor", output_format: str) -> None:
    from monitor.records.themes import Theme
    from monitor.ui.wording import NO_REBUILD

    if output_format != "table":
        print_records(monitor.themes(), Theme, output_format)
        return
    rows = (
        {
            "id": theme.id,
            "size": theme.size,
            "change": pgettext("change", "new") if theme.growth is None else f"{theme.growth:+}",
            "label": theme.label,
            "biggest_topic": theme.biggest_topic,
        }
        for theme in monitor.themes()
    )
    print_table(rows, NO_REBUILD)
