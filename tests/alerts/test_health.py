import pytest

from monitor.alerts.settings import AlertSettings, Channel
from monitor.config import Config
from monitor.engine.alerting import check_health
from monitor.item import DAY, HOUR
from monitor.store.alerts import all_alerts
from monitor.store.database import writing
from tests.items import START

CONFIG = Config(alerts=AlertSettings(channels=(Channel("phone", apprise="x://"),)))


@pytest.fixture
def poll(db):
    """Record a round of polls, some hours after the start, and return the pushes that it queued."""
    rows = [{"address": a, "fingerprint": a, "publisher": a, "added": START, "due": START} for a in "abc"]
    db["feeds"].insert_all(rows)

    def poll(hours, *, fresh="", unchanged="", failing=""):
        now = START + hours * HOUR
        changes = {
            fresh: "failures = 0, last_success = :now, last_new_item = :now",
            unchanged: "failures = 0, last_success = :now",
            failing: "failures = failures + 1, error = json_quote('HTTP 500')",
        }
        with writing(db):
            for names, change in changes.items():
                query = f"UPDATE feeds SET last_poll = :now, {change} WHERE instr(:names, address)"
                db.execute(query, {"now": now, "names": names})
        check_health(db, CONFIG, now)
        return " ".join(f"{alert.title} {alert.reason}" for alert in all_alerts(db, now) if alert.deliveries)

    return poll


def test_a_dead_feed_is_told_of_once_until_it_recovers(poll):
    assert not poll(0, fresh="abc") + poll(1, fresh="ab", failing="c") + poll(11, fresh="ab", failing="c")
    assert "c: HTTP 500" in poll(13, fresh="ab", failing="c")
    assert not poll(50, fresh="ab", failing="c") + poll(51, fresh="abc") + poll(52, fresh="ab", failing="c")
    assert "1 feed stopped" in poll(70, fresh="ab", failing="c")


def test_a_stale_feed_is_told_of_once(poll):
    hours = 15 * DAY / HOUR
    assert not poll(0, fresh="abc")
    assert "c: nothing new for 15 days" in poll(hours, fresh="ab", unchanged="c")
    assert not poll(hours + 1, fresh="ab", failing="c") + poll(hours + 2, fresh="ab", unchanged="c")


def test_an_outage_is_one_alert_even_as_feeds_return_one_by_one(poll):
    assert not poll(0, fresh="abc") + poll(0.1, failing="abc") + poll(0.2, failing="abc")
    assert "No feed can be reached" in poll(0.3, failing="abc")
    assert not poll(30, failing="abc") + poll(31, fresh="a") + poll(32, fresh="ab")
    assert "c: HTTP 500" in poll(33, fresh="ab", failing="c")


def test_one_failed_round_after_a_long_sleep_is_no_alarm(poll):
    assert not poll(0, fresh="abc") + poll(60, failing="abc") + poll(60.1, fresh="abc")
