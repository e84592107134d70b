"""Calling functions in a child process, which can be limited, killed, and made to give its memory back.

multiprocessing would run the user's main script again in the child, and cannot end a call that hangs.
Here the child runs this file, and pickles travel over its standard input and output.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self, TypeVar

if __name__ == "__main__" and (_root := str(Path(__file__).parents[2])) not in sys.path:
    sys.path.insert(0, _root)  # the parent's own monitor, even if it is not installed

from monitor.errors import MonitorError

T = TypeVar("T")

PULSE_SECONDS = 0.5


class WorkerError(MonitorError):
    """A call gave no result. The message is a cause, for the caller to put in a sentence."""


class Overdue(WorkerError):
    """The call passed its deadline."""


class Died(WorkerError):
    """The process ended during the call."""


class Worker:
    """Runs one call at a time, in order. Its process starts with the first call, and again if it has died.

    The process ends with its parent, however that ends. Ctrl-C does not reach it, and what it prints is
    dropped. `max_memory` is in bytes, and only Linux enforces it.
    """

    def __init__(self, *, max_memory: int = 0, environment: Mapping[str, str] | None = None) -> None:
        self._max_memory = max_memory
        self._environment = dict(environment or {})
        if max_memory:
            self._environment["MALLOC_ARENA_MAX"] = "1"  # or each thread reserves 64 MiB of the limit
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def submit(self, function: Callable[..., T], *args: object, seconds: float | None = None) -> Future[T]:
        """`function` must be importable. If it raises, dies or passes `seconds`, there is a WorkerError."""
        if self._child and self._child.process.poll() is not None:
            self.stop()
        self._child = self._child or _Child(self._max_memory, self._environment)
        return self._child.line.submit(self._child.ask, pickle.dumps((function, args)), seconds)

    def call(self, function: Callable[..., T], *args: object) -> T:
        """`submit`, and wait."""
        future = self.submit(function, *args)
        while not future.done():
            wait([future], PULSE_SECONDS)  # on Windows, a wait without a timeout ignores Ctrl-C
        return future.result()

    def stop(self) -> None:
        """End the process at once, with any call under way."""
        if self._child:
            self._child.end()
            self._child = None


class _Child:
    def __init__(self, max_memory: int, environment: dict[str, str]) -> None:
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", __file__, str(max_memory)],  # -P adds no folder to the import path
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | environment,
                process_group=0,  # in a session of its own, Linux would ignore `give_way`
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
            )
        except OSError as error:
            raise WorkerError(f"its process could not start: {error}") from error
        self.line = ThreadPoolExecutor(1, "worker")

    def ask(self, call: bytes, seconds: float | None) -> Any:
        assert self.process.stdin and self.process.stdout
        deadline = None if seconds is None else threading.Timer(seconds, self.process.kill)
        started = time.monotonic()
        if deadline:
            deadline.start()
        try:
            _send(self.process.stdin, (call, seconds))
            while (answer := pickle.load(self.process.stdout)) is None:
                pass  # a pulse
        except (EOFError, OSError, pickle.UnpicklingError):
            self.process.kill()
            status = self.process.wait()
            if seconds is not None and time.monotonic() - started >= seconds:
                raise Overdue(f"it was still running after {seconds:g} s") from None
            how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            raise Died(f"its process {how}") from None
        finally:
            if deadline:
                deadline.cancel()
        result, cause = answer
        if cause:
            raise WorkerError(cause)
        return result

    def end(self) -> None:
        with suppress(OSError), self.process:  # closing a pipe tries to write what is left in it
            self.process.kill()
            self.line.shutdown(cancel_futures=True)
        self.process.wait()


def give_way() -> None:
    """For a child: from now on others go first when cores are short."""
    if hasattr(os, "nice"):
        os.nice(10)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve(max_memory: int) -> None:
    """An idle child learns of its parent's end from its input, and a busy one when a pulse cannot be sent.

    No thread may wait on the input during a call: on Windows, that deadlocks an import of scipy.
    """
    answers, turn, busy = os.fdopen(os.dup(1), "wb"), threading.Lock(), threading.Event()
    os.dup2(2, 1)

    def tell(message: object) -> None:
        try:
            with turn:
                _send(answers, message)
        except OSError:
            os._exit(1)

    def pulse() -> None:
        while busy.wait():
            tell(None)
            time.sleep(PULSE_SECONDS)

    threading.Thread(target=pulse, daemon=True).start()
    if max_memory and sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        call, seconds = pickle.load(sys.stdin.buffer)
        if seconds:  # a call that never leaves C code stops the pulse, but not this
            faulthandler.dump_traceback_later(2 * seconds, exit=True)
        busy.set()
        answer = _outcome(call)
        busy.clear()
        faulthandler.cancel_dump_traceback_later()
        tell(answer)


def _outcome(call: bytes) -> tuple[object, str | None]:
    """The result, or the cause of the failure as text: not every exception survives pickling."""
    try:
        function, args = pickle.loads(call)
        return function(*args), None
    except MonitorError as error:
        return None, str(error)
    except Exception as error:
        return None, f"{type(error).__name__}: {error}".strip(": ")


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
