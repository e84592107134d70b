"""The thread that does all of the dashboard's reading, so that keys never wait for the disk."""

import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from monitor.dashboard.look import BAD, plain
from monitor.dashboard.page import Loader, Page, read_page
from monitor.errors import MonitorError
from monitor.store.database import open_database
from monitor.store.health import Health, health
from monitor.store.reading import daemon_running, data_version

CPU_SHARE = 0.02  # of a core, at most, for keeping a page up to date
LONGEST_REST = 10.0
CLOCK_STEP = 30  # seconds between redraws that only the passing of time calls for


@dataclass(frozen=True)
class Reading:
    page: Page
    health: Health | None  # None when the database could not be read


class Reader:
    def __init__(self, db_path: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "dashboard")
        self._db = self._thread.submit(open_database, db_path).result()
        self._seen: object = None
        self._rest_until = 0.0

    async def read(self, load: Loader) -> Reading:
        return await asyncio.wrap_future(self._thread.submit(self._read, load))

    async def is_behind(self) -> bool:
        """Whether the last page is worth reading again."""
        return await asyncio.wrap_future(self._thread.submit(self._is_behind))

    def close(self) -> None:
        self._db.conn.interrupt()
        self._thread.submit(self._db.close)
        self._thread.shutdown()

    def _read(self, load: Loader) -> Reading:
        started = time.thread_time()
        try:
            self._seen = self._signature()
            page, state = read_page(self._db, load)
        except (MonitorError, sqlite3.Error) as error:
            self._seen = None
            return Reading(Page([], [plain(error, BAD)]), None)
        if page.when_read:
            with suppress(sqlite3.OperationalError):  # a read-only or busy database can still be watched
                page.when_read(self._db)
                state = health(self._db)
        self._rest_until = time.monotonic() + min((time.thread_time() - started) / CPU_SHARE, LONGEST_REST)
        return Reading(page, state)

    def _is_behind(self) -> bool:
        try:
            return time.monotonic() >= self._rest_until and self._signature() != self._seen
        except sqlite3.Error:
            return True

    def _signature(self) -> object:
        running = daemon_running(self._db)
        return data_version(self._db), running, running and time.time() // CLOCK_STEP
