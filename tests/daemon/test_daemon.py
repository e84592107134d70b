import json
import signal
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from monitor.config.loading import load_config
from monitor.daemon import housekeeping, logs
from monitor.daemon import service as daemon_module
from monitor.daemon.poller import Poller
from monitor.daemon.recorder import Recorder
from monitor.daemon.service import Daemon
from monitor.daemon.write_errors import cannot_write
from monitor.errors import MonitorError
from monitor.item import DAY, HOUR
from monitor.store import database, feeds
from tests.servers import Reply, Server, entry, rss, wait_until

STORY = "Crane collapses across Keelung harbour channel, closing the port"
COUNT = "SELECT count(*) FROM items"


@pytest.fixture
def configure(tmp_path):
    def configure(*urls, **sections):
        feeds = [{"url": url, "publisher": url} for url in urls]
        (path := tmp_path / "feeds.yaml").write_text(json.dumps({"feeds": feeds, **sections}))
        return path

    return configure


@pytest.fixture
def daemon(db, db_path, clock, configure, monkeypatch):
    monkeypatch.setattr(daemon_module, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(daemon_module, "WATCH_SECONDS", 0.01)

    def daemon(*urls, **sections):
        path = configure(*urls, **sections)
        return Daemon(db_path, load_config(path), config_path=path, clock=clock, tick_seconds=0.02)

    return daemon


@pytest.fixture
def next_round(clock, column):
    """Move the clock past every due time and wait for the polls."""

    def next_round(seconds=400):
        wait_until(lambda: all(column("SELECT last_poll FROM feeds")))
        clock.now += seconds
        wait_until(lambda: set(column("SELECT last_poll FROM feeds")) == {clock.now})

    return next_round


def test_a_story_is_pushed_once_across_a_restart(daemon, server, column, next_round):
    urls = [server.serve(f"/{name}", [rss(), rss(entry(f"{STORY} {name}"))]) for name in "abc"]
    late = server.serve("/d", [rss(), rss(), rss(entry(f"{STORY} today"))])
    alerts = {"channels": [{"name": "hook", "webhook": server.serve("/hook", "")}]}
    with daemon(*urls, late, alerts=alerts).running():
        next_round()
        server.wait_for("/hook")
    with daemon(*urls, late, alerts=alerts).running():
        next_round()
    assert column("SELECT topic FROM items") == column("SELECT topic FROM alerts WHERE kind = 'emerging'") * 4
    assert len(server.received("/hook")) == 1
    assert len(server.received("/a")) == 3  # the restart did not poll ahead of time


def test_a_reply_that_drips_holds_up_neither_other_feeds_nor_the_stop(daemon, server, column):
    with Server() as slow:
        urls = slow.serve("/", Reply("<rss>", drip=True)), server.serve("/", rss(entry(STORY)))
        with daemon(*urls, fetch={"timeout_seconds": 600}).running():
            wait_until(lambda: column(COUNT) == [1])
    assert column("SELECT last_poll IS NULL FROM feeds") == [1, 0]


def test_a_second_daemon_is_refused(daemon, server):
    url = server.serve("/", rss())
    with daemon(url).running(), pytest.raises(MonitorError, match="Another monitor"), daemon(url).running():
        pytest.fail("it started")


def test_a_changed_config_is_taken_up_unless_it_is_wrong(daemon, configure, server, column, caplog):
    with daemon(server.serve("/a", rss())).running():
        configure("not a url")
        wait_until(lambda: "Keeping the old config" in caplog.text)
        assert column("SELECT active FROM feeds") == [1]
        configure(server.serve("/b", rss(entry(STORY))))
        wait_until(lambda: column(COUNT) == [1])
    assert column("SELECT active FROM feeds") == [0, 1]


@pytest.mark.parametrize("emptied", ["", "feeds: []", "alerts: {daily_budget: 3}"])
def test_a_config_without_feeds_is_not_taken_up(daemon, server, column, caplog, tmp_path, emptied):
    with daemon(server.serve("/a", rss())).running():
        (tmp_path / "feeds.yaml").write_text(emptied)
        wait_until(lambda: "Keeping the old config" in caplog.text)
    assert column("SELECT active FROM feeds") == [1]


def test_an_error_in_sql_is_not_taken_for_a_full_disk(daemon, server, caplog, monkeypatch):
    monkeypatch.setattr(Recorder, "record", lambda self, _: self.db.execute("SELECT no_such_column"))
    running = daemon(server.serve("/", rss()))
    with pytest.raises(MonitorError, match="no such column") as raised, running.running():
        wait_until(running.stopping.is_set)
    assert "resumes by itself" not in caplog.text
    assert "disk" not in cannot_write(Path("monitor.db"), raised.value.__cause__)


def test_it_says_when_no_feed_can_be_reached(daemon, server, caplog):
    with daemon(server.url("/missing")).running():
        wait_until(lambda: "monitor demo" in caplog.text)
    assert caplog.text.count("No feed can be reached") == 1


def test_a_locked_database_delays_items_and_loses_none(
    daemon, server, db, column, clock, caplog, monkeypatch
):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with daemon(server.serve("/", [rss(), rss(entry(STORY)), rss()])).running():
        wait_until(lambda: all(column("SELECT last_poll FROM feeds")))
        with database.writing(db):
            clock.now += 400
            wait_until(lambda: "database is locked" in caplog.text)
        wait_until(lambda: "written again" in caplog.text)
    assert column(COUNT) == [1]


def test_a_full_disk_delays_items_and_loses_none(daemon, server, column, caplog, monkeypatch):
    room, record = [1], Poller.record

    async def record_within_room(poller):
        await poller.on_thread(poller.recorder.db.execute, f"PRAGMA max_page_count = {room[0]}")
        return await record(poller)

    monkeypatch.setattr(Poller, "record", record_within_room)
    many = rss(*(entry(f"{STORY} {number}", summary="Ships wait. " * 150) for number in range(20)))
    with daemon(server.serve("/", [many, rss()])).running():
        wait_until(lambda: "disk is full" in caplog.text)
        room[0] = 10**6
        wait_until(lambda: "written again" in caplog.text)
    assert column("SELECT arrival FROM items ORDER BY arrival") == list(range(1, 21))
    assert column("SELECT sum(size) FROM topics WHERE merged_into IS NULL") == [20]


@pytest.fixture
def jump(monkeypatch, clock):
    """Move the system's clock, as the daemon and APScheduler read it, and let the daemon catch up."""
    shift, ticks, due_feeds = [0.0], [], feeds.due_feeds

    class Shifted(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(seconds=shift[0])

    monkeypatch.setattr(daemon_module, "time", SimpleNamespace(time=lambda: time.time() + shift[0]))
    monkeypatch.setattr(feeds, "due_feeds", lambda *args: ticks.append(1) or due_feeds(*args))
    for module in ("monitor.daemon.timetable", "apscheduler.schedulers.base"):
        monkeypatch.setattr(f"{module}.datetime", Shifted)

    def tick():
        ticks.clear()
        wait_until(lambda: len(ticks) > 2)

    def jump(seconds):
        tick()
        clock.now += seconds
        shift[0] += seconds
        tick()

    return jump


@pytest.mark.parametrize(
    ("seconds", "message"), [(8 * HOUR, "slept"), (9000 * DAY, "slept"), (-DAY, "set back")]
)
def test_every_job_runs_once_after_a_jump_of_the_clock(
    daemon, server, jump, next_round, caplog, monkeypatch, seconds, message
):
    checks = []
    monkeypatch.setattr(housekeeping, "check_health", lambda *args: checks.append(args))
    with daemon(server.serve("/", rss())).running():
        next_round(0)
        jump(seconds)
        server.wait_for("/", 2)
    assert message in caplog.text
    assert (len(server.requests), len(checks)) == (2, 2)


@pytest.mark.parametrize(("storage", "hours"), [({}, []), ({"retention_days": 30}, [0, 1.25])])
def test_it_prunes_hourly_and_only_with_a_retention_period(
    daemon, server, clock, jump, monkeypatch, storage, hours
):
    cuts, start = [], clock.now
    monkeypatch.setattr(housekeeping, "prune_batch", lambda _, before: cuts.append(before))
    with daemon(server.serve("/", rss()), storage=storage).running():
        jump(HOUR / 2)
        jump(HOUR * 0.75)
    assert cuts == [start + hour * HOUR - 30 * DAY for hour in hours]


@pytest.mark.parametrize(("every", "minutes"), [(60, [3, 68]), (0, [])])
def test_a_rebuild_waits_for_the_first_polls_and_after_a_failure_for_its_interval(
    daemon, server, clock, column, jump, monkeypatch, every, minutes
):
    tried, start = [], clock.now

    async def fail(_path, _config, now):
        tried.append((now - start) / 60)

    monkeypatch.setattr(housekeeping, "rebuild_in_child", fail)
    with daemon(server.serve("/", rss(entry(STORY))), themes={"every_minutes": every}).running():
        wait_until(lambda: column(COUNT) == [1])
        for step in 3, 30, 35:
            jump(60 * step)
    assert tried == minutes


def test_a_job_that_fails_is_logged_and_keeps_its_turn(daemon, server, jump, caplog, monkeypatch):
    monkeypatch.setattr(housekeeping, "check_health", lambda *_: 1 / 0)
    with daemon(server.serve("/", rss())).running():
        jump(90)
    assert caplog.text.count("A periodic job failed") == 2


def test_a_clock_that_jumps_ahead_prunes_nothing(daemon, server, column, next_round, jump):
    titles = STORY, "Ferry sinks off Penghu", "Orchestra names a conductor"
    url = server.serve("/", [rss(entry(title)) for title in titles])
    with daemon(url, storage={"retention_days": 30}).running():
        for seconds in 400 * DAY, 2 * HOUR, 2 * HOUR:
            next_round(0)
            jump(seconds)
    assert column(COUNT) == [3]


def test_the_log_is_bounded(db_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_BYTES", 1000)
    with logs.to_file(db_path):
        for _ in range(500):
            daemon_module.log.info("A line of the log")
    assert 3000 < sum(file.stat().st_size for file in db_path.parent.glob("*.log*")) <= 4000


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_only_its_owner_can_read_the_log(db_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_BYTES", 1000)
    Path(f"{db_path}.log.1").touch(0o644)  # as release 0.1.0 left it
    with logs.to_file(db_path):
        for _ in range(30):
            daemon_module.log.info("A line of the log")
    assert [file.stat().st_mode & 0o777 for file in db_path.parent.glob("*.log*")] == [0o600] * 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_process_cleanly(configure, server, column, number):
    configure(server.serve("/", rss(entry(STORY))))
    with subprocess.Popen(
        [sys.executable, "-m", "monitor", "run"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            wait_until(lambda: column(COUNT) == [1])
        finally:
            process.send_signal(number)
        log = process.communicate()[1]
    assert process.returncode == 0
    assert log.endswith("Stopped.\n")
