"""Listening: on a thread of this process, or beside the daemon in a process of its own."""

import asyncio
import errno
import logging
import logging.handlers
import os
import queue
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from urllib.parse import urlsplit

from aiohttp import web

from monitor.errors import MonitorError
from monitor.system.worker import Worker, WorkerError
from monitor.ui.web.app import WebApp
from monitor.ui.web.readers import ReaderPool
from monitor.ui.web.rendering import compile_templates
from monitor.ui.web.site import Site

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.2
RESTART_SECONDS = 5.0

_child_log = queue.SimpleQueue[logging.LogRecord]()


@contextmanager
def serving(site: Site) -> Iterator[str]:
    """Serves while the block runs, and gives it the address."""
    stopping = threading.Event()
    thread, address = _started(site, stopping)
    try:
        yield address
    finally:
        stopping.set()
        thread.join()


@contextmanager
def serving_apart(site: Site) -> Iterator[str]:
    """Likewise, but no reader can take the interpreter from the daemon. If it dies, it is restarted."""
    stopping, starting = threading.Event(), threading.Lock()

    def keep_up() -> None:
        while not stopping.is_set():
            try:
                log.error("%s", worker.call(_next_log_line))
            except (WorkerError, CancelledError, RuntimeError) as error:
                restart(error)

    def restart(cause: Exception) -> None:
        while not stopping.is_set():
            log.error("The web pages are down, and will be started again: %s", cause)
            if stopping.wait(RESTART_SECONDS):
                return
            try:
                with starting:
                    worker.call(_start_in_child, site)
                return
            except WorkerError as error:
                cause = error

    with Worker() as worker:
        address = worker.call(_start_in_child, site)
        site.port = urlsplit(address).port  # which the system chooses if it is 0
        threading.Thread(target=keep_up, daemon=True).start()
        try:
            yield address
        finally:
            with starting:
                stopping.set()


def _start_in_child(site: Site) -> str:
    logging.getLogger("monitor").handlers = [logging.handlers.QueueHandler(_child_log)]
    return _started(site, threading.Event())[1]


def _next_log_line() -> str:
    return _child_log.get().getMessage()


def _started(site: Site, stopping: threading.Event) -> tuple[threading.Thread, str]:
    ready = Future[str]()
    thread = threading.Thread(target=asyncio.run, args=[_serve(site, ready, stopping)], daemon=True)
    thread.start()
    return thread, ready.result()


async def _serve(site: Site, ready: Future[str], stopping: threading.Event) -> None:
    readers, silent = ReaderPool(site.db_path), logging.Logger("aiohttp", logging.CRITICAL + 1)
    try:
        compile_templates()
        # aiohttp's own log quotes a malformed request, which may hold the token.
        app = WebApp(site, readers).application()
        runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=1)
        await runner.setup()
        ready.set_result(await _listen(runner, site))
    except Exception as error:
        ready.set_exception(error)
        return
    while not stopping.is_set():
        await asyncio.sleep(WATCH_SECONDS)
    await runner.cleanup()
    readers.close()


async def _listen(runner: web.AppRunner, site: Site) -> str:
    host, port = site.config.web.host, site.port
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise MonitorError(f"Port {port} is in use. Choose another with --port.") from None
        cause = os.strerror(number) if number > 0 else "This machine has no such address"
        raise MonitorError(f"Cannot listen on {host}, port {port}. {cause}.") from None
    return f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}/"
