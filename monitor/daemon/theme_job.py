"""Rebuilding the themes in a child process, at low priority."""

import asyncio
import logging
import time
from pathlib import Path

from sqlite_utils import Database

from monitor.config import Config
from monitor.engine.rebuild import rebuild
from monitor.store.database import open_database
from monitor.store.items import last_arrival
from monitor.store.snapshots import latest_snapshot
from monitor.system.worker import Worker, WorkerError, give_way

DEADLINE = 3600  # seconds, after which a rebuild counts as hung
ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

log = logging.getLogger(__name__)


def rebuild_is_due(db: Database, every: float, now: float) -> bool:
    """Whether there are new items, and the last rebuild is `every` seconds old or lies in the future."""
    latest, newest = latest_snapshot(db), last_arrival(db)
    if latest is None:
        return newest > 0
    return newest > latest.last_arrival and not 0 <= now - latest.at.timestamp() < every


async def rebuild_in_child(db_path: Path, config: Config, now: float) -> bool:
    """Logs the outcome, and says whether it worked. Cancelling it ends the child."""
    started = time.monotonic()
    needed = Config(text=config.text, themes=config.themes)  # without the secrets
    try:
        with Worker(environment=ONE_CORE) as worker:
            await asyncio.wrap_future(worker.submit(_rebuild, db_path, needed, now, seconds=DEADLINE))
    except WorkerError as error:
        log.warning("The rebuild failed, and the earlier snapshots stand: %s", error)
        return False
    log.info("Rebuilt the themes in %.0f s.", time.monotonic() - started)
    return True


def _rebuild(db_path: Path, config: Config, now: float) -> None:
    give_way()
    with open_database(db_path) as db:
        rebuild(db, config, now)
