"""The thread that does all of the dashboard's reading and writing, so that keys never wait for the disk."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from monitor.api.monitor import Monitor
from monitor.errors import MonitorError
from monitor.records.status import Status
from monitor.ui.terminal.page import Loader, Page
from monitor.ui.terminal.style import BAD, plain

T = TypeVar("T")

CPU_SHARE = 0.01  # of a core, at most, for reading, to keep a page up to date
LONGEST_REST = 10.0
CLOCK_STEP = 30  # seconds between redraws that only the passing of time calls for


@dataclass(frozen=True)
class Reading:
    load: Loader
    page: Page
    status: Status | None = None  # None when the page could not be read
    stamp: object = None  # of the database and the clock
    corrected: int = 0  # the latest correction


class Reader:
    def __init__(self, db_path: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "dashboard")
        self._monitor = self._thread.submit(Monitor, db_path).result()
        self._in_language = copy_context().run  # a pool's thread does not inherit it
        self._rest_until = 0.0
        self._calls = 0  # the database's version does not count this connection's own changes
        self._shown = 0  # the last arrival that a page can have shown

    @property
    def rested(self) -> bool:
        return time.monotonic() >= self._rest_until

    async def read(self, load: Loader, last: Reading | None, *, probe: bool = False) -> Reading:
        """The page, or `last` if that still holds. Only a `probe` asks anew whether the daemon runs."""
        return await asyncio.wrap_future(
            self._thread.submit(self._in_language, self._read, load, last, probe)
        )

    async def call(self, function: Callable[[Monitor], T]) -> T:
        """Ask or change something."""
        return await asyncio.wrap_future(self._thread.submit(self._in_language, self._call, function))

    async def mark_seen(self) -> None:
        await self.call(lambda monitor: monitor.mark_seen(self._shown))

    def close(self) -> None:
        self._monitor.interrupt()
        self._thread.submit(self._monitor.close)
        self._thread.shutdown()

    def _call(self, function: Callable[[Monitor], T]) -> T:
        self._calls += 1
        return function(self._monitor)

    def _read(self, load: Loader, last: Reading | None, probe: bool) -> Reading:
        monitor, started = self._monitor, time.thread_time()
        try:
            with monitor.one_view(recheck=probe):
                stamp = monitor.version(), self._calls, monitor.now.timestamp() // CLOCK_STEP
                if last and (last.load, last.stamp) == (load, stamp):
                    return last
                status = monitor.status()
                page, self._shown = load(monitor, status), monitor.last_arrival()
                corrected = sum(each.id for each in monitor.corrections(1))
        except MonitorError as error:
            return Reading(load, Page([], [plain(error, BAD)]))
        if page.when_read:
            with suppress(MonitorError):  # a read-only or busy database can still be watched
                page.when_read()
                with monitor.one_view(recheck=False):
                    status = monitor.status()
        self._rest_until = time.monotonic() + min((time.thread_time() - started) / CPU_SHARE, LONGEST_REST)
        return Reading(load, page, status, stamp, corrected)
