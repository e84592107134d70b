"""`monitor mcp`."""

from contextlib import suppress
from pathlib import Path

import click

from monitor.errors import MonitorError
from monitor.ui.cli.options import db_option, open_monitor
from monitor.ui.cli.output import STDERR


@click.command()
@db_option
def mcp(db_path: Path) -> None:
    """Let an AI assistant read your news, over MCP.

    The assistant starts this command, and talks to it on standard input and output. It needs the `mcp` extra.

    \b
    Example:
      monitor mcp --db news.db
    """
    try:
        from monitor.ui.mcp import news_server
    except ImportError as error:
        if not (error.name or "").startswith("mcp"):
            raise
        raise MonitorError(
            "This needs the `mcp` extra. In monitor's folder, run: pip install '.[mcp]'"
        ) from None
    with open_monitor(db_path) as monitor:
        monitor.link_old_topics(STDERR)
    with suppress(KeyboardInterrupt):
        news_server(db_path).run()
