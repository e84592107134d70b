"""The threads that use the database. An answer is whole before it is sent, so a slow client holds nothing."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from monitor.api.monitor import Monitor
from monitor.errors import DatabaseTrouble, MonitorError
from monitor.i18n import _, speaking
from monitor.ui.report.templating import times_in
from monitor.ui.web.visit import Refusal, Visit, WebReply

# Threads that read at once hand the interpreter over at every row, and take many times as long. So reads
# take turns, and only one that outlasts its head start is overtaken on another thread.
THREADS, HEAD_START = 3, 3.0
MOST_WAITING = 500
LONGEST_READ = 30.0  # seconds, as is the head start
IDLE_SECONDS = 5.0  # then the file is let go, to be moved, restored or upgraded
KEPT_REPLIES, KEPT_LENGTH = 32, 300_000  # for each thread, until the database changes
CLOCK_STEP = 10  # seconds after which the passing of time alone changes a page

Answer = Callable[[Monitor, Visit], WebReply]


class ReaderPool:
    def __init__(self, db_path: Path) -> None:
        self._all = [_Connection(db_path) for _thread in range(THREADS)]
        self._writer = _Connection(db_path)  # apart, so that the readers' versions count its changes
        self._idle = asyncio.LifoQueue[_Connection]()  # the last used has the most replies ready
        self._turn = asyncio.Lock()
        self._waiting: dict[Visit, asyncio.Task[WebReply]] = {}
        for connection in self._all:
            self._idle.put_nowait(connection)

    async def read(self, answer: Answer, visit: Visit) -> WebReply:
        """All who wait for the same page get one reading, which begins after they asked."""
        if visit not in self._waiting:
            if len(self._waiting) >= MOST_WAITING:
                raise Refusal(503, _("Too many requests are waiting. Try again in a moment."))
            self._waiting[visit] = asyncio.create_task(self._read_in_turn(answer, visit))
        return await asyncio.shield(self._waiting[visit])

    async def change(self, answer: Answer, visit: Visit) -> WebReply:
        return await self._writer.change(answer, visit)

    async def _read_in_turn(self, answer: Answer, visit: Visit) -> WebReply:
        async with self._turn:
            connection = await self._idle.get()
            del self._waiting[visit]
            reading = asyncio.create_task(connection.read(answer, visit))
            reading.add_done_callback(lambda _task: self._idle.put_nowait(connection))
            await asyncio.wait([reading], timeout=HEAD_START)
        return await reading

    def close(self) -> None:
        for connection in [*self._all, self._writer]:
            connection.close()


class _Connection:
    def __init__(self, db_path: Path) -> None:
        self._db_path, self._thread = db_path, ThreadPoolExecutor(1, "web")
        self._monitor: Monitor | None = None
        self._file: int | None = None
        self._stamp: object = None
        self._replies: dict[Visit, WebReply] = {}
        self._letting_go: asyncio.TimerHandle | None = None

    async def read(self, answer: Answer, visit: Visit) -> WebReply:
        work = self._submit(self._read, answer, visit)
        await asyncio.wait([work], timeout=LONGEST_READ)
        if work.done():
            return work.result()
        while not work.done():  # an interruption between two statements is lost
            self._interrupt()
            await asyncio.wait([work], timeout=0.01)
        self._thread.submit(self._disconnect)  # it may have hit the end of the transaction
        if work.exception():
            raise Refusal(503, _("That took too long. Ask for a shorter period, or fewer words."))
        return work.result()

    async def change(self, answer: Answer, visit: Visit) -> WebReply:
        return await self._submit(self._change, answer, visit)

    def close(self) -> None:
        self._hold_on()
        self._interrupt()
        self._thread.submit(self._disconnect)
        self._thread.shutdown()

    def _submit(
        self, job: Callable[[Answer, Visit], WebReply], answer: Answer, visit: Visit
    ) -> asyncio.Future[WebReply]:
        loop = asyncio.get_running_loop()
        self._hold_on()
        self._letting_go = loop.call_later(IDLE_SECONDS, self._thread.submit, self._disconnect)
        return loop.run_in_executor(self._thread, job, answer, visit)

    def _hold_on(self) -> None:
        if self._letting_go:
            self._letting_go.cancel()

    def _read(self, answer: Answer, visit: Visit) -> WebReply:
        with self._serving(visit) as monitor, monitor.one_view():
            stamp = monitor.version(), time.time() // CLOCK_STEP
            if stamp != self._stamp or len(self._replies) >= KEPT_REPLIES:
                self._stamp, self._replies = stamp, {}
            reply = self._replies.get(visit) or answer(monitor, visit)
        if len(reply.body) <= KEPT_LENGTH:
            self._replies[visit] = reply
        return reply

    def _change(self, answer: Answer, visit: Visit) -> WebReply:
        with self._serving(visit) as monitor:
            return answer(monitor, visit)

    @contextmanager
    def _serving(self, visit: Visit) -> Iterator[Monitor]:
        with speaking(visit.language), times_in(visit.zone):
            yield self._connected()

    def _connected(self) -> Monitor:
        """To the file that is at the path now, which a restored backup may have replaced."""
        try:
            if (file := self._db_path.stat().st_ino) != self._file or not self._monitor:
                self._disconnect()
                self._monitor, self._file = Monitor(self._db_path), file
        except (OSError, MonitorError) as error:
            raise DatabaseTrouble(_("The database cannot be opened. `monitor status` says why.")) from error
        return self._monitor

    def _disconnect(self) -> None:
        monitor, self._monitor, self._stamp = self._monitor, None, None
        if monitor:
            monitor.close()

    def _interrupt(self) -> None:
        with suppress(Exception):  # its thread may be closing it just now
            if monitor := self._monitor:
                monitor.interrupt()
