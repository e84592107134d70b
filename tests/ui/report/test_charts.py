from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from monitor.ui.report.charts import MOST_TICKS, curve, ticks

START = datetime(2025, 3, 8, 10, tzinfo=UTC)


def test_ticks_fall_on_round_local_times():
    found = ticks(START, START + timedelta(hours=10), ZoneInfo("Asia/Kolkata"))  # from 15:30
    assert list(found) == [(5, "16:00"), (25, "18:00"), (45, "20:00"), (65, "22:00"), (85, "Mar 9")]


def test_a_day_on_which_the_clocks_change_is_shorter():
    found = ticks(START, START + timedelta(hours=100), ZoneInfo("America/New_York"))
    assert list(found)[:2] == [(19, "Mar 9"), (42, "Mar 10")]


@pytest.mark.parametrize("minutes", [0, 1, 7, 100, 5_000, 200_000, 9_000_000])
def test_there_are_never_too_many(minutes):
    assert bool(minutes) <= len(list(ticks(START, START + timedelta(minutes=minutes), None))) <= MOST_TICKS


def test_a_level_stretch_needs_only_its_ends():
    assert curve([0, 0, 0, 2, 4]) == "0,44 144,44 216,22 288,0"
