"""The line and the time axis of a growth chart."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo
from itertools import count
from typing import NamedTuple

from monitor.text.wording import month_day

WIDTH, HEIGHT = 288, 44  # the viewBox in parts.html
MOST_TICKS = 6
MARGIN = 0.04  # of the width, where a label would stick out
_STEPS = [
    *(timedelta(minutes=each) for each in (1, 5, 15, 30)),
    *(timedelta(hours=each) for each in (1, 2, 4, 6, 12)),
    *(timedelta(days=each) for each in (1, 2, 4, 7, 14, 28)),
]


class Tick(NamedTuple):
    percent: float  # from the left
    label: str


def curve(totals: Sequence[int]) -> str:
    """The points of the line, which always ends at the top right corner."""
    step, unit = WIDTH / (len(totals) - 1), HEIGHT / (totals[-1] or 1)
    heights = [round(HEIGHT - total * unit, 1) for total in totals]
    return " ".join(
        f"{at * step:g},{height:g}"
        for at, height in enumerate(heights)
        if at in (0, len(heights) - 1) or not heights[at - 1] == height == heights[at + 1]
    )


def ticks(start: datetime, end: datetime, zone: tzinfo | None) -> Iterator[Tick]:
    """At round times of the zone's clock. Midnight is named by its date."""
    length = end - start
    if not length:
        return
    step = next((each for each in _STEPS if length / each <= MOST_TICKS), None)
    step = step or timedelta(days=length.days // MOST_TICKS + 1)
    midnight = datetime.combine(start.astimezone(zone).date(), time(), zone)
    for number in count():
        clock = midnight + number * step
        share = (clock.timestamp() - start.timestamp()) / length.total_seconds()
        if share > 1:
            return
        if share >= MARGIN:
            yield Tick(
                round(100 * share, 1), f"{clock:%H:%M}" if clock.hour or clock.minute else month_day(clock)
            )
