"""One daemon meets a full disk, a locked database, a sleep and a clock set back. Linux only."""

import os
import resource
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.rig import Rig, running_rig
from benchmarks.shared import print_table
from monitor.item import DAY, HOUR
from monitor.store.database import writing
from tests.servers import wait_until


@contextmanager
def full_disk(rig: Rig, pid: int) -> Iterator[None]:
    """The kernel refuses its writes beyond a size that leaves room for the log alone."""
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (2**16, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(rig: Rig, pid: int) -> Iterator[None]:
    with writing(rig.db):
        yield


@contextmanager
def eight_hours_asleep(rig: Rig, pid: int) -> Iterator[None]:
    os.kill(pid, signal.SIGSTOP)
    rig.offset.value += 8 * HOUR
    time.sleep(1)
    os.kill(pid, signal.SIGCONT)
    yield


@contextmanager
def clock_set_back_a_day(rig: Rig, pid: int) -> Iterator[None]:
    rig.offset.value -= DAY
    yield


FAULTS = {
    full_disk: "Check the disk",
    locked_database: "database is locked",
    eight_hours_asleep: "slept",
    clock_set_back_a_day: "set back",
}


def main() -> None:
    table = []
    with running_rig() as rig:
        rig.kill_all()
        daemon, log = rig.start_daemon(), Path(f"{rig.path}.log")

        def said(words: str) -> str:
            lines = log.read_text(encoding="utf-8").replace(str(rig.path), "monitor.db").splitlines()
            return next((line.split(" ", 3)[3] for line in lines if words in line), "")

        for fault, words in FAULTS.items():
            rig.publish(30)
            rig.settle()
            with fault(rig, daemon.pid):
                rig.publish(100)
                message = wait_until(lambda words=words: said(words))
            ended = time.perf_counter()
            wait_until(lambda: not rig.missing())
            table.append([fault.__name__.replace("_", " "), message, f"{time.perf_counter() - ended:.1f}"])
        rig.publish(100)
        rig.settle()
        daemon.terminate()
        daemon.join()
        assert daemon.exitcode == 0
        rig.verify()
    print_table(["Fault", "The log says", "Seconds to catch up"], table)
    print("Every check passed.")


if __name__ == "__main__":
    main()
