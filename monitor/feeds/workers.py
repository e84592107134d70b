"""Parsing in child processes.

A feed that would take minutes or gigabytes to parse costs one child, and the daemon never waits for it.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from monitor.feeds.entry import FeedError, Listing
from monitor.system.worker import Overdue, Worker, WorkerError
from monitor.text.sentences import Sentence

WORKERS = 3
MAX_SECONDS = 10
MAX_MEMORY = 2**29
PATIENCE = 0.5  # seconds that a feed waits for the first process, before it takes another
IDLE_SECONDS = 10  # then a process ends: it holds 30 MB, and starts again in a moment


class Parsers:
    def __init__(self) -> None:
        self._workers = [Worker(max_memory=MAX_MEMORY) for _ in range(WORKERS)]
        self._idle = asyncio.LifoQueue[Worker]()  # so that no more processes start than are needed
        self._first = asyncio.Lock()
        self._endings: dict[Worker, asyncio.TimerHandle] = {}
        for worker in self._workers:
            self._idle.put_nowait(worker)

    async def parse(self, body: bytes, url: str, content_type: str, timezone: str | None) -> Listing:
        """`parse_feed`, under the limits on time and memory."""
        try:
            async with self._worker() as worker:
                call = worker.submit(_parse, body, url, content_type, timezone, seconds=MAX_SECONDS)
                answer = await asyncio.wrap_future(call)
        except Overdue:
            raise FeedError(Sentence("slow_parsing", limit=MAX_SECONDS)) from None
        except WorkerError as error:
            raise FeedError(Sentence("parser_stopped", reason=str(error))) from None
        if isinstance(answer, FeedError):
            raise answer
        return answer

    async def aclose(self) -> None:
        for worker in self._workers:
            worker.stop()

    @asynccontextmanager
    async def _worker(self) -> AsyncIterator[Worker]:
        async with AsyncExitStack() as stack:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await stack.enter_async_context(self._first)
            worker = await self._idle.get()
            if ending := self._endings.pop(worker, None):
                ending.cancel()
            try:
                yield worker
            finally:
                self._endings[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, worker.stop)
                self._idle.put_nowait(worker)


def _parse(body: bytes, url: str, content_type: str, timezone: str | None) -> Listing | FeedError:
    from monitor.feeds.parsing import parse_feed

    try:
        return parse_feed(body, url, content_type, timezone)
    except FeedError as error:
        return error
    except MemoryError:
        return FeedError(Sentence("parser_memory", limit=MAX_MEMORY >> 20))
    except Exception as error:  # its message might quote the address
        return FeedError(Sentence("parser_failed", reason=type(error).__name__))
