"""The long-running process. Each feed's due time is in the database; a short job looks every second."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from monitor.config import Config
from monitor.daemon.write_errors import cannot_write, may_pass
from monitor.engine.compiling import compiling

if TYPE_CHECKING:
    from monitor.daemon.poller import Poller
    from monitor.daemon.timetable import Timetable

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.2  # between looks at the stop flag and the system clock
RETRY_SECONDS = 3.0  # between attempts to write to a full or locked database
LONG_GAP = 120.0


class Daemon:
    """With a `config_path`, changes to that file take effect. `clock` gives the stream's time."""

    def __init__(
        self,
        db_path: Path,
        config: Config,
        *,
        config_path: Path | None = None,
        clock: Callable[[], float] = time.time,
        tick_seconds: float = 1.0,
    ) -> None:
        self.db_path, self._config, self._config_path = db_path, config, config_path
        self._clock, self._tick_seconds = clock, tick_seconds
        self.stopping = threading.Event()  # set it to stop the daemon; a daemon that fails sets it too
        self._trouble: str | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run on other threads while the block does. Whatever stops the daemon from starting is raised."""
        ready = Future[None]()
        with (
            compiling(log.info, self._config.semantic.enabled) as finish_compiling,
            ThreadPoolExecutor(1, "daemon") as thread,
        ):
            finished = thread.submit(asyncio.run, self._run(ready, finish_compiling))
            finished.add_done_callback(lambda _: self.stopping.set())
            try:
                while not (ready.done() or finished.done()):
                    wait([ready, finished], WATCH_SECONDS, "FIRST_COMPLETED")
                if ready.done():
                    yield
            finally:
                self.stopping.set()
            finished.result()

    def wait(self) -> None:
        """Until it is told to stop. On Windows, a wait without a timeout would ignore Ctrl-C."""
        while not self.stopping.wait(WATCH_SECONDS):
            pass

    async def _run(self, ready: Future[None], finish_compiling: Callable[[], None]) -> None:
        # Only now, so that a first start compiles while the libraries load.
        from monitor.daemon.housekeeping import Housekeeping
        from monitor.daemon.poller import polling
        from monitor.daemon.timetable import Timetable
        from monitor.store.feeds import due_feeds

        async with (
            polling(self.db_path, self._config, self._clock) as poller,
            Timetable(self._report) as timetable,
        ):

            async def poll_due_feeds() -> None:
                under_way = set(poller.under_way)  # as it is now: what ends meanwhile is no longer due
                due = await poller.on_thread(due_feeds, poller.recorder.db, self._clock())
                poller.start(state for state in due if state.id not in under_way)

            await poll_due_feeds()
            await poller.on_thread(finish_compiling)
            await poller.on_thread(poller.recorder.load_models)
            timetable.every(self._tick_seconds, poll_due_feeds)
            Housekeeping(timetable, poller, self.db_path, self._config_path, self._tick_seconds)
            log.info("Started. Feeds: %d. Database: %s", len(self._config.feeds), self.db_path)
            if self._config.alerts.channels:
                import_module("monitor.delivery.web")  # or the first push would wait for it
            ready.set_result(None)
            recording = asyncio.create_task(self._record(poller))
            recording.add_done_callback(lambda _: self.stopping.set())
            await self._watch_until_stopped(timetable)
            if not recording.cancel():
                recording.result()  # it failed
        log.info("Stopped.")

    async def _record(self, poller: "Poller") -> None:
        while True:
            try:
                await poller.record()
            except sqlite3.OperationalError as error:
                if not may_pass(error):
                    raise
                self._report(error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if self._trouble:
                    log.warning("The database can be written again.")
                self._trouble = None

    def _report(self, error: Exception) -> None:
        if not may_pass(error):
            log.error("A periodic job failed.", exc_info=error)
            return
        trouble = cannot_write(self.db_path, error)
        if trouble != self._trouble:
            log.error("%s What was fetched is kept, and polling resumes by itself.", trouble)
        self._trouble = trouble

    async def _watch_until_stopped(self, timetable: "Timetable") -> None:
        while not self.stopping.is_set():
            before = time.time()
            await asyncio.sleep(WATCH_SECONDS)
            gap = time.time() - before
            if gap > LONG_GAP:
                log.warning("The computer slept, or its clock jumped, for %.0f min. Catching up.", gap / 60)
            elif gap < -1:
                log.warning("The clock was set back by %.0f s. Polling goes on.", -gap)
                timetable.run_all_now()
