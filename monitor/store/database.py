"""Opening a database, and its transactions."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from monitor.errors import DatabaseTrouble, MonitorError
from monitor.i18n import _
from monitor.store.lock import sampler_running
from monitor.store.migrations import STEPS, run_steps
from monitor.store.search_version import is_stale

APPLICATION_ID = 0x4D4F4E49  # "MONI"
BUSY_SECONDS = 10
WAL_LIMIT = 32 * 2**20
PRIVATE = 0o600
IN_MEMORY = Path(":memory:")
# For text that stays in memory, passed encoded: a str that sqlite3 was given keeps a UTF-8 copy for life.
UTF8 = "CAST(? AS TEXT)"

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def open_database(path: Path, *, create: bool = False) -> Database:
    """Open a database at the current format version. Any other kind of file is refused untouched."""
    if not create and not path.exists():
        raise MonitorError(
            _("There is no database at {path}. Start one with `monitor run`, or pass --db.", path=path)
        )
    try:
        if create:
            _create_privately(path)
        db = _open_writable(path) if is_writable(path) else _open_read_only(path)
    except (sqlite3.DatabaseError, OSError) as error:
        raise MonitorError(f"Cannot open {path}: {error}.") from error
    db.execute(f"PRAGMA journal_size_limit = {WAL_LIMIT}")
    return db


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """One whole transaction; inside another, it is part of that one.

    It takes the write lock first, because SQLite fails at once, without waiting, when a transaction
    that began by reading finds that someone else has written since.
    """
    if db.conn.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Every read in the block sees the same state, whatever others commit meanwhile."""
    if db.conn.in_transaction:
        yield
        return
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


@contextmanager
def plain_errors() -> Iterator[None]:
    """A database that is full, locked or damaged is a failure that the user can act on."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise DatabaseTrouble(f"SQLite reports: {error}. What was committed is kept.") from error


def cache_pages(db: Database, size: int) -> None:
    """Let this connection keep so many bytes of the file in memory."""
    db.execute(f"PRAGMA cache_size = {-size // 1024}")


def compact(db: Database) -> None:
    """Write the file anew, without its free pages. Other writers wait meanwhile."""
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def data_version(db: Database) -> int:
    """A number that changes whenever another connection commits."""
    return db.execute("PRAGMA data_version").fetchone()[0]


def _version(db: Database, path: Path) -> int:
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or tables):
        raise MonitorError(f"{path} is another program's database. Pass a different --db.")
    if version > len(STEPS):
        raise MonitorError(f"{path} was written by a newer monitor (format {version}). Upgrade to open it.")
    return int(version)


def _create_privately(path: Path) -> None:
    """SQLite gives the files beside a database the database's own mode."""
    if path != IN_MEMORY and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(PRIVATE)


def is_writable(path: Path) -> bool:
    return path == IN_MEMORY or all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))


def _connect(address: Path | str) -> Database:
    connection = sqlite3.connect(address, timeout=BUSY_SECONDS, uri=isinstance(address, str))
    return Database(connection, execute_plugins=False)


def _open_writable(path: Path) -> Database:
    db = _connect(path)
    if _version(db, path) < len(STEPS):
        db.enable_wal()
        if _migrate(db, path):
            _clean_up(db, path)
    if is_stale(db):
        with writing(db):
            _refresh_search(db)
    return db


def _open_read_only(path: Path) -> Database:
    """An older format, or a stale search index, is upgraded in a temporary copy."""
    # Without a write-ahead log nobody is writing, and SQLite must be told not to make one.
    is_live = Path(f"{path.resolve()}-wal").exists()
    db = _connect(f"{path.resolve().as_uri()}?{'mode=ro' if is_live else 'immutable=1'}")
    if (version := _version(db, path)) < len(STEPS) or is_stale(db):
        with db as original:
            db = _connect("")
            original.conn.backup(db.conn)
        with writing(db):
            run_steps(db, version)
            _refresh_search(db)
        db.execute("PRAGMA query_only = ON")
    return db


def _migrate(db: Database, path: Path) -> bool:
    """True if it upgraded a database that was in use before."""
    with writing(db):
        version = _version(db, path)  # again, under the lock: another process may have just migrated it
        is_upgrade = 0 < version < len(STEPS)
        if is_upgrade and sampler_running(path):
            raise MonitorError(
                f"An older monitor is running on {path}. Stop it, so that this one can upgrade it."
            )
        run_steps(db, version)
        _refresh_search(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    return is_upgrade


def _refresh_search(db: Database) -> None:
    if is_stale(db):
        from monitor.store.search import refill  # most commands do without the matcher

        refill(db)


def _clean_up(db: Database, path: Path) -> None:
    """What an upgrade deleted may be a secret, so it must not linger in free pages or the log."""
    for suffix in "", "-wal", "-shm":
        with suppress(OSError):  # another user's file keeps its mode
            Path(f"{path.resolve()}{suffix}").chmod(PRIVATE)
    try:
        compact(db)
    except sqlite3.OperationalError as error:
        raise MonitorError(
            f"{path} is upgraded, but could not be compacted: {error}. What the upgrade removed stays in its "
            "free pages until `monitor prune --shrink`."
        ) from error
