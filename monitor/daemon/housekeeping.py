"""What the daemon does beside polling, and how often."""

import asyncio
import logging
from pathlib import Path

from monitor.alerts.health import NO_FEED_REACHED
from monitor.config.loading import load_config
from monitor.daemon.poller import Poller
from monitor.daemon.theme_job import rebuild_in_child, rebuild_is_due
from monitor.daemon.timetable import Timetable
from monitor.engine.alerting import check_health
from monitor.engine.retention import retention_cut
from monitor.errors import MonitorError
from monitor.item import HOUR
from monitor.store.feeds import all_failing
from monitor.store.maintenance import prune_batch
from monitor.system.pages import give_back

log = logging.getLogger(__name__)

CORRECTIONS_SECONDS = 0.25  # with reading the window again after a merge, well within two seconds
MEMORY_SECONDS = 10.0
HEALTH_SECONDS = 60.0
PRUNE_SECONDS = HOUR
THEMES_SECONDS = 60.0  # between looks at whether a rebuild is due
SETTLE_SECONDS = 120.0  # before the first look, so that the first round of polls is in


class Housekeeping:
    """Puts its jobs on the timetable. They use the database on the recorder's thread, a moment at a time."""

    def __init__(
        self,
        timetable: Timetable,
        poller: Poller,
        db_path: Path,
        config_path: Path | None,
        tick_seconds: float,
    ) -> None:
        self._timetable, self._tick_seconds = timetable, tick_seconds
        self._recorder, self._on_thread = poller.recorder, poller.on_thread
        self._db_path, self._config_path = db_path, config_path
        self._config_seen = self._config_read = (0, 0)
        self._cut_off = False
        timetable.every(tick_seconds, self._follow_config)
        timetable.every(tick_seconds, self._check_network)
        timetable.every(tick_seconds, self._tell_what_is_due)
        timetable.every(CORRECTIONS_SECONDS, self._take_up_corrections)
        timetable.every(MEMORY_SECONDS, self._give_memory_back)
        timetable.every(HEALTH_SECONDS, self._check_health)
        self._plan_configured_jobs()

    def _plan_configured_jobs(self) -> None:
        self._timetable.every(PRUNE_SECONDS, self._prune)
        self._plan_rebuilds(after=SETTLE_SECONDS)

    def _plan_rebuilds(self, after: float) -> None:
        every = self._recorder.config.themes.every_minutes * 60 or HOUR
        self._timetable.every(min(THEMES_SECONDS, every), self._rebuild, after=min(after, every))

    async def _follow_config(self) -> None:
        """Read the file once it has changed and then held still: an editor may be halfway through saving."""
        if not self._config_path:
            return
        before, self._config_seen = self._config_seen, _version(self._config_path)
        if self._config_seen != before or self._config_seen == self._config_read:
            return
        try:
            config = await self._on_thread(load_config, self._config_path)
            if not config.feeds:
                raise MonitorError(f"{self._config_path} lists no feeds.")
            if config != self._recorder.config:
                await self._on_thread(self._recorder.reconfigure, config)
                self._plan_configured_jobs()
                log.info("Took up the changed config. Feeds: %d.", len(config.feeds))
        except MonitorError as error:
            log.error("Keeping the old config. %s", error)
        self._config_read = self._config_seen

    async def _check_network(self) -> None:
        was_cut_off, self._cut_off = self._cut_off, await self._on_thread(all_failing, self._recorder.db)
        if self._cut_off and not was_cut_off:
            log.warning(NO_FEED_REACHED)

    async def _tell_what_is_due(self) -> None:
        await self._on_thread(self._recorder.tell_what_is_due)

    async def _take_up_corrections(self) -> None:
        await self._on_thread(self._recorder.load_models)

    async def _give_memory_back(self) -> None:
        """Reading the window again, or a large feed, leaves tens of megabytes free."""
        await self._on_thread(give_back)

    async def _check_health(self) -> None:
        recorder = self._recorder
        await self._on_thread(check_health, recorder.db, recorder.config, recorder.clock())

    async def _prune(self) -> None:
        while await self._on_thread(self._prune_some):
            await asyncio.sleep(self._tick_seconds)  # other processes get their turn to write

    def _prune_some(self) -> bool:
        db, days = self._recorder.db, self._recorder.config.storage.retention_days
        return bool(days and prune_batch(db, retention_cut(db, self._recorder.clock(), days)))

    async def _rebuild(self) -> None:
        config, now = self._recorder.config, self._recorder.clock()
        every = config.themes.every_minutes * 60
        is_due = every and await self._on_thread(rebuild_is_due, self._recorder.db, every, now)
        if is_due and not await rebuild_in_child(self._db_path, config, now):
            self._plan_rebuilds(after=every)


def _version(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size
