"""Emptying the outbox. Each channel has its own thread, so a slow one delays nothing else."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from monitor.alerts.routing import as_told_to, is_quiet
from monitor.config import Config
from monitor.delivery.channels import Connection
from monitor.delivery.ledger import Ledger
from monitor.delivery.message import MOST_FOLDED, compose, fold
from monitor.delivery.schedule import Pace, in_line
from monitor.i18n import speaking
from monitor.i18n.locales import chosen_language
from monitor.store.alerts import alert_by_id
from monitor.store.database import open_database
from monitor.store.outbox import pending_pushes
from monitor.store.stories import shared_label, story_of

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0  # between looks for retries and for the end of quiet hours; `wake` does not wait for it
STOP_SECONDS = 15
CHAT_GAP = 1.0  # seconds between two messages: Slack and Telegram ask for that much
CHAT_BURST = 5  # a person gets any more than these as one message


@dataclass
class _Lane:
    """One channel's thread, and what it keeps in memory."""

    name: str
    thread: threading.Thread | None = None
    connection: Connection | None = None
    bell: threading.Event = field(default_factory=threading.Event)
    pace: Pace = field(default_factory=Pace)


class Sender:
    def __init__(self, db_path: Path, config: Config, clock: Callable[[], float] = time.time) -> None:
        self._db_path, self._config, self._clock = db_path, config, clock
        self._lanes: dict[str, _Lane] = {}
        self._tidying: threading.Thread | None = None
        self._stop_by: float | None = None
        self._has_alerted = False

    def start(self) -> None:
        self._tidying = _started(self._close_orphans)
        self._start_lanes()

    def wake(self) -> None:
        for lane in list(self._lanes.values()):
            lane.bell.set()

    def reconfigure(self, config: Config) -> None:
        self._config = config
        self.start()
        self.wake()

    def stop(self) -> None:
        """Send what is due, for a few seconds at most. The rest keeps until the next start."""
        self._has_alerted = False
        deadline = self._stop_by = time.monotonic() + STOP_SECONDS
        self.wake()
        self._join(deadline)
        if self._has_alerted:  # to channels whose threads may have ended already
            self._start_lanes()
            self._join(deadline)
        for lane in self._lanes.values():
            if lane.connection:
                lane.connection.close()

    def _start_lanes(self) -> None:
        for channel in self._config.alerts.channels:
            lane = self._lanes.setdefault(channel.name, _Lane(channel.name))
            if not (lane.thread and lane.thread.is_alive()):
                lane.thread = _started(self._work, lane)

    def _join(self, deadline: float) -> None:
        for thread in filter(None, [self._tidying, *(lane.thread for lane in self._lanes.values())]):
            thread.join(max(0, deadline - time.monotonic()))

    @contextmanager
    def _ledger(self) -> Iterator[Ledger]:
        def on_alert() -> None:
            self._has_alerted = True
            self.wake()

        with open_database(self._db_path) as db:
            yield Ledger(db, lambda: self._config.alerts, on_alert)

    def _close_orphans(self) -> None:
        with self._ledger() as ledger:
            ledger.close_orphans(self._clock())

    def _work(self, lane: _Lane) -> None:
        with self._ledger() as ledger:
            while True:
                lane.bell.clear()
                stop_by = self._stop_by
                try:
                    wait = self._take_turn(lane, ledger)
                except Exception:
                    log.exception("Channel %s: cannot work through the outbox", lane.name)
                    wait = None
                if stop_by and (wait is None or time.monotonic() + wait >= stop_by):
                    return
                lane.bell.wait(LOOK_SECONDS if wait is None else wait)

    def _connection(self, lane: _Lane) -> Connection | None:
        """By the config in force, which may no longer have the channel."""
        config, known = self._config, lane.connection
        channel = next((each for each in config.alerts.channels if each.name == lane.name), None)
        if not known or (known.channel, known.default_proxy) != (channel, config.fetch.proxy):
            if known:
                known.close()
            lane.connection = Connection(channel, config.fetch.proxy) if channel else None
        return lane.connection

    def _take_turn(self, lane: _Lane, ledger: Ledger) -> float | None:
        """Send at most one message. Gives the seconds until there may be another, or None if none is due."""
        if not (connection := self._connection(lane)):
            return None
        channel, settings, to_program = connection.channel, self._config.alerts, connection.takes_data
        health = ledger.health(lane.name, connection.address_check)
        pending = pending_pushes(ledger.db, lane.name)
        line = in_line(health, pending, self._clock())
        if not line or is_quiet(channel, settings, self._clock()):
            return None
        is_paced = channel.fold or not to_program
        if is_paced and (wait := lane.pace.wait(time.monotonic(), 0 if to_program else CHAT_GAP)):
            return wait
        allowance = lane.pace.allowance(time.monotonic())
        is_long = channel.fold and len(line) > (allowance if to_program else min(allowance, CHAT_BURST))
        next_up = line[: MOST_FOLDED if is_long else 1]
        alerts = [as_told_to(channel, alert_by_id(ledger.db, push.alert)) for push in next_up]
        zone, story = settings.zone(), shared_label(ledger.db, story_of(ledger.db, alerts[0].topic))
        with speaking(chosen_language(channel.language, self._config.language)):
            site = self._config.web.public_url
            folded = fold(alerts, zone, one_kind=to_program, site=site)
            message = folded or compose(alerts[0], zone, story, site)

        failure = connection.send(message)
        if is_paced:
            lane.pace.spend(time.monotonic())
        tried = [push for push in line if push.alert in message.alerts]
        if failure:
            ledger.unsent(health, pending, tried, failure, self._clock())
        else:
            ledger.sent(health, pending, tried, self._clock())
        return 0


def _started(target: Callable[..., None], *args: object) -> threading.Thread:
    thread = threading.Thread(target=target, args=args, daemon=True)
    thread.start()
    return thread
