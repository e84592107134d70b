"""The `monitor` command. Command modules import what is heavy inside their functions, to start quickly."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from monitor.errors import MonitorError

GROUPS = {
    "start": "Set up and run",
    "read": "Read, search and share",
    "alerts": "Choose what you hear of",
    "correct": "Correct and keep topics",
    "themes": "Themes and batch clustering",
    "upkeep": "Files and upkeep",
}
# Each command is the function of that name in that module, and is listed in that group.
COMMANDS = {
    "demo": ("demo", "start"),
    "init": ("feeds", "start"),
    "feeds": ("feeds", "start"),
    "notify": ("notify", "start"),
    "run": ("daemon", "start"),
    "poll": ("daemon", "start"),
    "dashboard": ("dashboard", "start"),
    "serve": ("serve", "start"),
    "status": ("status", "start"),
    "topics": ("topics", "read"),
    "topic": ("topics", "read"),
    "stories": ("stories", "read"),
    "story": ("stories", "read"),
    "digest": ("digest", "read"),
    "search": ("items", "read"),
    "trend": ("trends", "read"),
    "report": ("report", "read"),
    "mcp": ("mcp", "read"),
    "export": ("items", "read"),
    "alerts": ("alerts", "alerts"),
    "why": ("alerts", "alerts"),
    "sections": ("sections", "alerts"),
    "watch": ("watch", "alerts"),
    "mute": ("watch", "alerts"),
    "merge": ("corrections", "correct"),
    "detach": ("corrections", "correct"),
    "rename": ("corrections", "correct"),
    "dismiss": ("corrections", "correct"),
    "follow": ("corrections", "correct"),
    "star": ("corrections", "correct"),
    "starred": ("corrections", "correct"),
    "corrections": ("corrections", "correct"),
    "undo": ("corrections", "correct"),
    "rebuild": ("themes", "themes"),
    "themes": ("themes", "themes"),
    "snapshots": ("themes", "themes"),
    "cluster": ("cluster", "themes"),
    "evaluate": ("cluster", "themes"),
    "replay": ("replay", "upkeep"),
    "backup": ("maintenance", "upkeep"),
    "prune": ("maintenance", "upkeep"),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _ = COMMANDS[cmd_name]
        return getattr(import_module(f"monitor.ui.cli.{module}"), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, COMMANDS))
        for group, heading in GROUPS.items():
            rows = [
                (name.ljust(widest), command.get_short_help_str(formatter.width - widest - 4))
                for name, (_, its_group) in COMMANDS.items()
                if its_group == group and (command := self.get_command(ctx, name))
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def __call__(self, *args: Any, **options: Any) -> Any:
        """As a whole process. Searching what it imports for cycles would take a tenth of a quick command."""
        gc.set_threshold(20_000, 5, 5)
        try:
            return self.main(*args, **options)
        finally:
            gc.freeze()  # spares the last search, at exit

    def main(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot take every character
            sys.stdout.reconfigure(errors="replace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MonitorError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="monitor")
def main() -> None:
    """Watch news feeds, group their items into topics, and hear early about small new stories.

    \b
    Example:
      monitor demo
    """
