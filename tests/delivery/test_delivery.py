import json
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import pytest

from monitor.alerts.alert import Alert
from monitor.alerts.routing import is_quiet, recipients
from monitor.alerts.settings import AlertSettings, Channel, Watchlist
from monitor.config import Config
from monitor.config.web import WebSettings
from monitor.delivery import schedule
from monitor.delivery.schedule import Pace
from monitor.delivery.sender import Sender
from monitor.item import DAY, HOUR
from monitor.records.news import EarlierPush, Evidence
from monitor.store.alerts import alert_by_id
from tests.delivery.pushes import delivery, queue, sender
from tests.delivery.receivers import PATH, Hook, mail_server
from tests.items import START
from tests.servers import Reply, wait_until


@pytest.fixture
def rounds(db_path):
    """Start a sender and stop it at each of some times, as `monitor poll` does."""

    def rounds(channels, *seconds):
        for later in seconds:
            sender(db_path, *channels, now=START + later).stop()

    return rounds


def test_a_push_arrives_once_across_restarts(db, rounds):
    with Hook() as hook:
        channel = Channel("hook", webhook=hook.address)
        alert_id = queue(db, channel)
        rounds([channel], 0, 0)
    assert hook.ids == [alert_id]
    assert (hook.requests[0].json["topic"], hook.requests[0].json["links"]) == (
        7,
        ["https://example.org/crane"],
    )


@pytest.mark.parametrize("pushes", [1, 12])
def test_with_a_public_address_a_push_leads_to_its_topics_page(db, db_path, pushes):
    web = WebSettings(public_url="https://news.example.org/desk", token="correct-horse-battery")
    with Hook() as hook:
        channel = Channel("hook", webhook=hook.address)
        for _ in range(pushes):
            queue(db, channel)
        started = Sender(db_path, Config(alerts=AlertSettings(channels=(channel,)), web=web), lambda: START)
        started.start()
        started.stop()
    (sent,) = (request.json for request in hook.requests)
    links = [line for line in sent["text"].splitlines() if line.startswith("https:")]
    assert sent["page"] == links[0] == "https://news.example.org/desk/topic/7"
    assert sent["links"] == ["https://example.org/crane"] and web.token not in json.dumps(sent)


@pytest.mark.parametrize(("reply", "error"), [(500, "quota exceeded"), (302, "302"), ("hang", "no answer")])
def test_a_failure_is_retried_after_a_pause(db, rounds, caplog, reply, error):
    with Hook(reply) as hook:
        channel = Channel("hook", webhook=hook.address, timeout_seconds=0.5 if reply == "hang" else 10)
        alert_id = queue(db, channel)
        rounds([channel], 0, 1)
        waiting = delivery(db, alert_id)
        assert (waiting.state, waiting.attempts) == ("waiting", 1)
        assert error in waiting.error and waiting.error in caplog.text
        rounds([replace(channel, timeout_seconds=10)], 2)
    sent = delivery(db, alert_id)
    assert (sent.state, sent.attempts, sent.sent.timestamp(), sent.error) == ("sent", 2, START + 2, None)
    assert "s3cr3t" not in caplog.text + repr(channel)


def test_a_retry_does_not_wait_for_a_clock_that_was_set_back(db, rounds):
    with Hook(500) as hook:
        channel = Channel("hook", webhook=hook.address)
        alert_id = queue(db, channel)
        rounds([channel], 400 * DAY, 0)
    assert delivery(db, alert_id).state == "sent"


def test_the_channel_backs_off_as_a_whole_and_keeps_its_order(db, rounds):
    with Hook(503, 503, 503) as hook:
        channel = Channel("hook", webhook=hook.address)
        for second in range(15):
            if second < 3:
                queue(db, channel)
            rounds([channel], second)
            assert len(hook.ids) == {0: 1, 1: 1, 14: 6}.get(second, 2 if second < 6 else 3)
    assert hook.ids == [1, 1, 1, 1, 2, 3]


def test_retry_after_holds_the_channel_across_restarts(db, rounds):
    with Hook(Reply(status=429, headers={"Retry-After": 1800})) as hook:
        channel = Channel("hook", webhook=hook.address)
        queue(db, channel)
        rounds([channel], 0)
        queue(db, channel)
        rounds([channel], 5, 1799)
        assert hook.ids == [1]
        rounds([channel], 1800)
    assert hook.ids == [1, 1, 2]


@pytest.mark.parametrize(("status", "hours"), [(400, 1), (500, 10)])
def test_a_message_that_is_always_refused_blocks_no_others(db, server, rounds, status, hours):
    url = server.serve(
        "/hook", lambda request: Reply(status=status if "Poison" in request.json["text"] else 200)
    )
    channel = Channel("hook", webhook=url)
    poison, other = queue(db, channel, title="Poison"), queue(db, channel)
    rounds([channel], *(hour * HOUR for hour in range(hours)))
    assert (delivery(db, poison).state, delivery(db, other).state) == ("refused", "sent")


def test_a_fold_that_is_refused_is_taken_apart(db, server, rounds, monkeypatch):
    monkeypatch.setattr(schedule, "REFILL_SECONDS", 0.001)
    url = server.serve(
        "/hook", lambda request: Reply(status=400 if "Poison" in request.json["text"] else 200)
    )
    channel = Channel("hook", webhook=url)
    ids = [queue(db, channel, title=title) for title in ["Poison", *"abcdefghijk"]]
    rounds([channel], *(hour * HOUR for hour in range(15)))
    assert [delivery(db, each).state for each in ids] == ["refused"] + ["sent"] * 11


def test_no_minute_has_twenty_messages():
    pace, now, times = Pace(), 0.0, []
    for _ in range(100):
        now += pace.wait(now, 0)
        pace.spend(now)
        times.append(now)
    assert times[9] == 0 and min(late - early for early, late in zip(times, times[19:], strict=False)) > 60
    assert pace.allowance(now + HOUR) == 10


@pytest.mark.parametrize(("count", "fold", "calls"), [(10, True, 10), (40, True, 1), (40, False, 40)])
def test_a_long_queue_is_folded_and_a_receiver_loses_nothing(db, rounds, count, fold, calls):
    with Hook() as hook:
        channel = Channel("hook", webhook=hook.address, fold=fold)
        ids = [
            queue(db, channel, title=f"Story {n}.", links=[f"https://a.example/{n}"]) for n in range(count)
        ]
        rounds([channel], 0)
    pushes = [request.json for request in hook.requests]
    assert len(pushes) == len(set(hook.ids)) == calls
    assert [each["id"] for push in pushes for each in push.get("folded", [push])] == ids
    assert [link for push in pushes for link in push["links"]] == [
        f"https://a.example/{n}" for n in range(count)
    ]
    for field in "title", "text":
        assert all(any(f"Story {n}." in push[field] for push in pushes) for n in range(count))
    for push in pushes:  # the fields that release 0.1.0 documented
        assert push.keys() >= {"id", "at", "title", "summary", "first", "publishers", "watchlists", "text"}
        assert (push["kind"], push["topic"]) == ("rising", 7)
    assert {delivery(db, each).state for each in ids} == {"sent"}


def test_a_person_gets_six_pushes_as_one_message(db, server, rounds):
    channel = Channel("chat", webhook=server.serve("/open-apis/bot/v2/hook/t0ken", '{"code": 0}'))
    for _ in range(6):
        queue(db, channel)
    rounds([channel], 0)
    (request,) = server.requests
    assert request.json["content"]["text"].startswith("6 alerts at once")


def test_a_dead_channel_shows_everywhere_and_the_others_are_told_once(db, rounds, cli):
    with Hook() as phone, Hook() as desk:
        desk.serve(PATH, Reply("token revoked", 401))
        channels = (
            Channel("desk", webhook=desk.address),
            Channel("phone", webhook=phone.address, kinds=("rising",)),
        )
        alert_id = queue(db, *channels)
        rounds(channels, 0)
        assert "Pushes to desk" in cli("status", "--strict").stderr and "desk" not in cli("status").stderr
        rounds(channels, 2)
        assert [push.json["title"] for push in phone.requests[1:]] == ["Pushes to desk are failing"]
        rounds(channels, HOUR, 2 * HOUR)
        assert len(phone.requests) == 2 and "token revoked" in phone.requests[1].json["text"]

        status = cli("status")
        assert (
            "failing, 1 waiting: HTTP 401" in status.stdout and "Pushes to desk are failing" in status.stderr
        )
        assert json.loads(cli("status", "--format", "jsonl").stdout)["channels"][0]["state"] == "failing"
        assert "failing: desk; sent: phone" in cli("alerts", "--pushed", "--since", "2020-01-01").stdout
        assert "no pushes to desk" in cli("dashboard", "--once").stdout

        mended = replace(channels[0], webhook=desk.serve("/new", "")), channels[1]
        rounds(mended, 2 * HOUR + 1)  # a new address need not wait out the pause
    assert alert_by_id(db, alert_id).delivery == "sent" and "Pushes" not in cli("status", "--strict").stderr


def test_a_short_outage_is_not_told_of(db, rounds):
    with Hook(503, 503, 503, 503) as desk, Hook() as phone:
        channels = Channel("desk", webhook=desk.address), Channel("phone", webhook=phone.address)
        queue(db, channels[0])
        rounds(channels, 0, 60, 600)
        assert not phone.requests
        rounds(channels, 900)
    assert len(phone.requests) == 1


def test_a_push_is_given_up_after_about_a_day_and_the_channel_hears_of_it(db, rounds):
    with Hook(*[503] * schedule.ATTEMPTS) as hook:
        channel = Channel("hook", webhook=hook.address)
        alert_id, later = queue(db, channel), 0
        while delivery(db, alert_id).state == "waiting":
            rounds([channel], later)
            later += db.execute("SELECT pause FROM channels").fetchone()[0]
        assert later == pytest.approx(DAY, rel=0.05)
        assert alert_by_id(db, alert_id).delivery == "failed: hook"
        queue(db, channel, title="Next")
        rounds([channel], later, later + 1)
    titles = [push.json["title"] for push in hook.requests[schedule.ATTEMPTS :]]
    assert titles == ["Next", "1 alert never reached hook"]


def test_the_pushes_of_a_renamed_channel_are_closed_and_told_of(db, rounds, cli):
    with Hook() as hook:
        alert_id = queue(db, Channel("old", webhook=hook.address))
        rounds([Channel("new", webhook=hook.address)], 0, 1)
    (push,) = hook.requests
    assert push.json["title"] == "1 alert never reached old" and "港口起重機倒塌" in push.json["text"]
    assert delivery(db, alert_id).state == "closed"
    assert "closed: old" in cli("alerts", "--pushed", "--since", "2020-01-01").stdout


def test_a_hung_channel_delays_no_other(db, db_path):
    with Hook() as quick:
        with Hook("hang") as slow:
            channels = (
                Channel("a", webhook=slow.address, timeout_seconds=60),
                Channel("b", webhook=quick.address),
            )
            running = sender(db_path, *channels)
            for count in 1, 2:
                queue(db, *channels)
                running.wake()
                wait_until(lambda count=count: len(quick.requests) == count and slow.requests)
            assert slow.ids == [1]
        running.stop()
    assert quick.ids == [1, 2]


def test_a_kill_in_mid_delivery_repeats_only_that_push_with_its_id(db, db_path):
    program = """
import sys, time, pathlib
from monitor.alerts.settings import AlertSettings, Channel
from monitor.config import Config
from monitor.delivery.sender import Sender
channel = Channel("hook", webhook=sys.argv[2])
Sender(pathlib.Path(sys.argv[1]), Config(alerts=AlertSettings(channels=(channel,)))).start()
time.sleep(60)"""
    with Hook(200, "hang") as hook:
        channel = Channel("hook", webhook=hook.address)
        for _ in range(3):
            queue(db, channel)
        with subprocess.Popen([sys.executable, "-c", program, db_path, hook.address]) as process:
            try:
                wait_until(lambda: len(hook.requests) == 2)
            finally:
                process.kill()
        sender(db_path, channel).stop()
    assert hook.ids == [1, 2, 2, 3]


def test_mail_is_retried_when_the_server_defers_it(db, db_path):
    with mail_server("451 Mailbox is busy") as mailbox:
        channel = Channel("mail", apprise=mailbox.url)
        alert_id = queue(db, channel)
        sender(db_path, channel).stop()
        assert "Mailbox is busy" in delivery(db, alert_id).error
        sender(db_path, channel, now=START + 2).stop()
    (mail,) = mailbox.received
    assert mail["Subject"] == "港口起重機倒塌"
    assert mail.get_content_type() == "text/plain"
    assert "4 publishers in 35 minutes" in mail.get_content()


def test_a_channel_added_while_running_gets_its_pushes(db, db_path):
    with Hook() as hook:
        channel = Channel("hook", webhook=hook.address)
        running = sender(db_path)
        queue(db, channel)
        running.reconfigure(Config(alerts=AlertSettings(channels=(channel,))))
        running.stop()
    assert hook.ids == [1]


@pytest.mark.parametrize(
    ("hours", "quiet", "loud"),
    [("23:00-07:00", ["23:00", "00:00", "06:59"], ["22:59", "07:00"]), ("12:30-14:00", ["12:30"], ["01:00"])],
)
def test_quiet_hours_are_in_the_users_zone(hours, quiet, loud):
    settings = AlertSettings(quiet_hours=hours, timezone="Asia/Taipei")
    for clock in quiet + loud:
        now = datetime.fromisoformat(f"2025-01-06T{clock}+08:00").timestamp()
        assert is_quiet(Channel("phone", apprise="x://"), settings, now) == (clock in quiet)


def test_quiet_hours_hold_a_push_until_they_end(db, db_path):
    quiet = {"quiet_hours": "09:00-11:00", "timezone": "Asia/Taipei"}
    with Hook() as phone, Hook() as archive:
        channels = (
            Channel("a", webhook=phone.address),
            Channel("b", webhook=archive.address, ignore_quiet_hours=True),
        )
        queue(db, *channels)
        sender(db_path, *channels, **quiet).stop()
        assert (phone.ids, archive.ids) == ([], [1])
        sender(db_path, *channels, now=START + 3600, **quiet).stop()
    assert (phone.ids, archive.ids) == ([1], [1])


@pytest.mark.parametrize(
    ("kind", "evidence", "expected"),
    [
        ("rising", {}, ["all", "news"]),
        ("health", {}, ["all"]),
        ("watch", {"watchlists": ["ports"]}, ["all", "news"]),
        ("watch", {"watchlists": ["ports", "chips"]}, ["all", "news", "chips"]),
        ("watch", {"watchlists": ["chips"], "earlier": [EarlierPush("rising")]}, ["chips"]),
    ],
)
def test_routes(kind, evidence, expected):
    settings = AlertSettings(
        watchlists=(Watchlist(name="chips", any=("chip",)), Watchlist(name="ports", any=("port",))),
        channels=(
            Channel("all", apprise="x://"),
            Channel("news", apprise="x://", kinds=("rising", "watch")),
            Channel("chips", apprise="x://", watchlists=("chips",)),
        ),
    )
    assert recipients(Alert(kind, START, "", Evidence("", **evidence), push=True), settings) == expected


def test_notify_test_reports_each_channel(cli, tmp_path, monkeypatch):
    with Hook() as good, Hook(403) as bad:
        monkeypatch.setenv("HOOK", good.address)
        (tmp_path / "feeds.yaml").write_text(f"""
feeds: [{{url: "{good.address}"}}]
alerts:
  channels:
    - {{name: good, webhook: "${{HOOK}}"}}
    - {{name: bad, webhook: "{bad.address}"}}
    - {{name: typo, apprise: "nosuch://s3cr3t"}}""")
        result = cli("notify", "test")
        assert cli("notify", "test", "good").exit_code == 0
    assert (result.exit_code, result.stdout) == (1, "good: sent\n")
    assert "bad: failed: HTTP 403 Forbidden: quota exceeded" in result.stderr
    assert "does not recognise" in result.stderr and "s3cr3t" not in result.stderr
    assert "good, bad, typo" in cli("notify", "test", "other").stderr


def test_a_channels_proxy_is_checked_with_the_config(cli, tmp_path):
    (tmp_path / "feeds.yaml").write_text(
        "alerts: {channels: [{name: desk, apprise: 'x://', proxy: 'ftp://pw@x'}]}"
    )
    error = cli("notify", "test").stderr
    assert "'desk': proxy must be" in error and "pw@" not in error
