"""`monitor run` and `monitor poll`."""

import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.errors import MonitorError
from monitor.ui.cli.options import config_option, db_option, translated

if TYPE_CHECKING:
    from monitor.config import Config
    from monitor.daemon.service import Daemon
    from monitor.ui.web.site import Site

log = logging.getLogger(__name__)

host_option = click.option(
    "--host", help="The address to listen on (default: 127.0.0.1). Others need a token."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="The port of the pages (default: 8377)."
)


@click.command()
@config_option
@db_option
@click.option("--headless", is_flag=True, help="Only log, even in a terminal.")
@click.option("--serve", is_flag=True, help="Also serve the web pages, as `monitor serve` does.")
@host_option
@port_option
@translated
def run(
    config_path: Path, db_path: Path, headless: bool, serve: bool, host: str | None, port: int | None
) -> None:
    """Poll the feeds, find topics and send alerts until stopped. In a terminal, show the dashboard.

    \b
    Example:
      monitor run --config feeds.yaml --headless
      monitor run --serve --port 8377
    """
    config, site = _config_with_feeds(config_path), None
    if serve:
        from monitor.ui.web.site import Site

        site = Site(db_path, config_path, host, port)
    elif host is not None or port is not None:
        raise click.UsageError("--host and --port go with --serve.")

    from monitor.daemon.service import Daemon

    supervise(Daemon(db_path, config, config_path=config_path), headless=headless, site=site)


@click.command()
@config_option
@db_option
def poll(config_path: Path, db_path: Path) -> None:
    """Fetch every feed once, process the items, and exit. Fails if no feed can be read.

    \b
    Example:
      monitor poll --config feeds.yaml --db news.db
    """
    config = _config_with_feeds(config_path)

    import asyncio

    from monitor.daemon import logs
    from monitor.daemon.poller import poll_once

    with logs.to_stderr(timed=False):
        asyncio.run(poll_once(db_path, config))


def supervise(daemon: "Daemon", *, headless: bool, site: "Site | None" = None) -> None:
    """Run a daemon until a signal comes, or until the user closes the dashboard."""
    from monitor.daemon import logs

    headless = headless or not (sys.stdin.isatty() and sys.stdout.isatty())
    with logs.to_file(daemon.db_path), on_signal(daemon.stopping.set), ExitStack() as screen:
        screen.enter_context(logs.to_stderr(timed=headless))
        with daemon.running(), _pages(site):
            if headless:
                daemon.wait()
            else:
                from monitor.ui.dashboard.app import run_dashboard

                screen.close()
                run_dashboard(daemon.db_path, until=daemon.stopping)


@contextmanager
def _pages(site: "Site | None") -> Iterator[None]:
    with ExitStack() as stack:
        if site:
            from monitor.ui.web.server import serving_apart

            log.info("The web pages are at %s", stack.enter_context(serving_apart(site)))
        yield


def _config_with_feeds(path: Path) -> "Config":
    from monitor.config.loading import load_config

    config = load_config(path)
    if not config.feeds:
        raise MonitorError(f"{path} lists no feeds. Add one with `monitor feeds add URL`.")
    return config


@contextmanager
def on_signal(stop: Callable[[], None]) -> Iterator[None]:
    """The first SIGINT or SIGTERM calls `stop`. A second ends the process at once, which loses nothing."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(*_: object) -> None:
        for number in before:
            signal.signal(number, signal.SIG_DFL)
        stop()

    for number in before:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
