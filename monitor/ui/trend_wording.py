"""What the terminal and the report both say of a trend."""

from collections.abc import Sequence
from datetime import date, time
from math import ceil
from typing import NamedTuple

from monitor.i18n import N_, _, pgettext
from monitor.records.trends import Trend
from monitor.text.wording import duration, items_from, sentences

MOST_TRENDS = 6  # side by side
UNNAMED = N_("(no publisher)")


class ChartBar(NamedTuple):
    day: date  # its first
    items: tuple[int, ...]  # for each trend
    is_part: bool  # it covers less time than the others


class DayChart(NamedTuple):
    unit: str  # "a day"
    bars: list[ChartBar]


def day_chart(trends: Sequence[Trend], most: int) -> DayChart:
    """A bar a day, or for some weeks if they would be more than `most`. Empty days before the database go."""
    first = trends[0]
    days = [each.day for each in first.days]
    counts = list(zip(*([day.items for day in each.days] for each in trends), strict=True))
    began = first.recorded_since or first.start
    skipped = next((at for at, day in enumerate(days) if day >= began.date() or any(counts[at])), 0)
    step = 1 if len(days) - skipped <= most else 7 * ceil((len(days) - skipped) / 7 / most)
    bars = []
    for at in range(skipped, len(days), step):
        is_first, is_last = at == 0, at + step >= len(days)
        is_part = (is_first and first.start.time() != time()) or (is_last and first.end.time() != time())
        sums = tuple(map(sum, zip(*counts[at : at + step], strict=True)))
        bars.append(ChartBar(days[at], sums, is_part or at + step > len(days)))
    return DayChart({1: _("a day"), 7: _("a week")}.get(step, _("in {n} weeks", n=step // 7)), bars)


def change(items: int, before: int | None) -> str:
    """In a few characters: +25%."""
    if before is None:
        return ""
    if items == before:
        return "0%"
    return f"{items / before - 1:+,.0%}".replace("-", "−") if before else pgettext("change", "new")


def trend_summary(trend: Trend) -> str:
    facts = items_from(trend.items, trend.publishers)
    time = duration((trend.end - trend.start).total_seconds())
    if trend.before is None:
        return facts
    if trend.items == trend.before:
        return _("{facts}, as many as in the {time} before", facts=facts, time=time)
    if trend.change is None:
        return _("{facts}, up from none in the {time} before", facts=facts, time=time)
    values = {"facts": facts, "change": abs(trend.change), "before": trend.before, "time": time}
    if trend.change > 0:
        return _("{facts}, up {change:,.0%} from {before:,} in the {time} before", **values)
    return _("{facts}, down {change:,.0%} from {before:,} in the {time} before", **values)


def period_notes(trend: Trend) -> list[str]:
    period = _("{start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M}.", start=trend.start, end=trend.end)
    notes = [sentences([period, zone_note(trend)])]
    if trend.recorded_since:
        notes.append(_("The database begins on {day:%Y-%m-%d}.", day=trend.recorded_since))
    elif trend.before is None:
        notes.append(_("The database does not cover the period before, so there is no comparison."))
    return notes


def zone_note(trend: Trend) -> str:
    return _("Days are in {zone}.", zone=trend.zone)
