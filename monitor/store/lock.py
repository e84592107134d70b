"""One sampler a database. The system drops the lock when its holder dies, so none is ever stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from monitor.errors import MonitorError

if TYPE_CHECKING:
    from filelock import BaseFileLock

PROBE_SECONDS = 0.5  # a reader that asks whether the sampler runs holds the lock for an instant


def _lock_path(db_path: Path) -> Path:
    return Path(f"{db_path.resolve()}.lock")


def _lock(db_path: Path) -> "BaseFileLock":
    from filelock import FileLock  # it brings asyncio, which most readers do without

    return FileLock(_lock_path(db_path), thread_local=False)


@contextmanager
def sampler_lock(db_path: Path) -> Iterator[None]:
    try:
        held = _lock(db_path).acquire(timeout=PROBE_SECONDS)
    except TimeoutError:
        raise MonitorError(
            f"Another monitor is already adding items to {db_path}. "
            "Stop it first, or watch it with `monitor dashboard`."
        ) from None
    except OSError as error:
        raise MonitorError(f"Cannot lock {db_path}: {error.strerror}.") from error
    with held:
        yield


def sampler_running(db_path: Path) -> bool:
    """By a shared lock where there are such, so that readers need not wait for each other."""
    try:
        import fcntl

        with _lock_path(db_path).open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)  # filelock takes an exclusive one of this kind
        return False
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False
    except (ImportError, OSError):
        return _stays_locked(db_path)


def _stays_locked(db_path: Path) -> bool:
    try:
        with _lock(db_path).acquire(timeout=0.02, poll_interval=0.005):
            return False
    except TimeoutError:
        return True
    except OSError:  # a read-only folder, where no sampler can run either
        return False
