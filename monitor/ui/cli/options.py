"""Options that mean the same in every command."""

import os
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from monitor.api.language import interface_language
from monitor.api.times import parse_when
from monitor.errors import MonitorError
from monitor.i18n import _, speaking
from monitor.system import paths
from monitor.ui.startup import skip_numpy

if TYPE_CHECKING:
    from monitor.api.monitor import Monitor


class _WhenType(click.ParamType):
    name = "when"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> datetime | timedelta:
        try:
            return parse_when(value)
        except MonitorError as error:
            self.fail(str(error))


class _StoryId(click.ParamType):
    """Lists that mix stories with topics write a story's id as s42."""

    name = "story id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return click.INT(str(value).removeprefix("s"), param, ctx)


class _TopicId(click.ParamType):
    name = "topic id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch(r"s\d+", str(value)):
            self.fail(
                f"{value} is a story, and this takes a topic. `monitor story {value}` shows its topics."
            )
        return click.INT(value, param, ctx)


WHEN = _WhenType()
TOPIC_ID = _TopicId()
STORY_ID = _StoryId()
LIMIT = click.IntRange(1, 10**9)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

db_option = click.option(
    "--db", "db_path", type=FILE, default=paths.default_database, envvar="MONITOR_DB", help="The database."
)
config_option = click.option(
    "--config",
    "config_path",
    type=FILE,
    default=paths.default_config,
    envvar="MONITOR_CONFIG",
    help="The config (default: ./feeds.yaml, or the one in your config folder).",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of a CSV file that is not UTF-8: gb18030, big5, windows-1252, ..."
)
format_option = click.option(
    "--format", "output_format", type=click.Choice(["table", "jsonl", "csv"]), default="table"
)
until_option = click.option(
    "--until", type=WHEN, help="Up to this long ago, or the start of this local date (default: now)."
)


def since_option(default: str | None = None) -> Callable[[Any], Any]:
    text = "From this long ago (30m, 6h, 3d, 2w) or this local date (2025-01-06T09:30)."
    return click.option("--since", type=WHEN, default=default, show_default=True, help=text)


def translated(command: Callable[..., None]) -> Callable[..., None]:
    """Runs a command in the user's language, unless it prints data. It goes below the options."""

    @wraps(command)
    def run(*args: Any, **options: Any) -> None:
        is_data = options.get("output_format") in ("jsonl", "csv")
        config = options.get("config_path") or Path(os.getenv("MONITOR_CONFIG") or paths.default_config())
        with speaking("en" if is_data else interface_language(config)):
            try:
                command(*args, **options)
            except MonitorError as error:
                click.echo(_("Error: {message}", message=error), err=True)
                raise click.exceptions.Exit(1) from error

    return run


def open_monitor(db_path: Path) -> "Monitor":
    skip_numpy()
    from monitor.api.monitor import Monitor  # `--help` does without it

    return Monitor(db_path)
