"""`monitor serve`."""

import threading
from pathlib import Path

import click
from click.core import ParameterSource

from monitor.ui.cli.daemon import host_option, on_signal, port_option
from monitor.ui.cli.options import config_option, db_option, open_monitor
from monitor.ui.cli.output import STDERR


@click.command()
@host_option
@port_option
@db_option
@config_option
@click.pass_context
def serve(
    context: click.Context, host: str | None, port: int | None, db_path: Path, config_path: Path
) -> None:
    """Serve web pages for a phone, JSON and Atom feeds.

    It reads a database, with or without a daemon. `monitor run --serve` does both at once.

    \b
    Example:
      monitor serve --port 8377
    """
    from monitor.config.document import read_text
    from monitor.daemon import logs
    from monitor.ui.web.server import serving
    from monitor.ui.web.site import Site

    if context.get_parameter_source("config_path") == ParameterSource.COMMANDLINE:
        read_text(config_path)  # a mistyped name must not mean "no token"
    site, stopping = Site(db_path, config_path, host, port), threading.Event()
    with open_monitor(db_path) as monitor:
        monitor.link_old_topics(STDERR)
    with logs.to_stderr(timed=True), on_signal(stopping.set), serving(site) as address:
        STDERR.note(f"Serving {db_path} at {address} until Ctrl-C.")
        while not stopping.wait(0.2):  # on Windows, a wait without a timeout ignores Ctrl-C
            pass
