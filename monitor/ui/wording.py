"""What more than one front end says."""

from collections.abc import Sequence

from monitor.i18n import N_, _
from monitor.records.news import TopicSummary
from monitor.text.wording import duration

NO_FEEDS = N_("There are no feeds. Add one with `monitor feeds add URL`.")
NO_MATCH = N_("Nothing matches. Try fewer or shorter words.")
NO_REBUILD = N_("No rebuild yet. The daemon runs one on a schedule; `monitor rebuild` runs one now.")

_BARS = "▁▂▃▄▅▆▇"


def language_lead(topic: TopicSummary) -> str | None:
    if topic.lead_minutes is None:
        return None
    if topic.lead_minutes < 1:
        return _("Both languages had it at once")
    lead = duration(topic.lead_minutes * 60)
    if topic.languages[0] == "zh":
        return _("Chinese had it first, by {time}", time=lead)
    return _("English had it first, by {time}", time=lead)


def sparkline(values: Sequence[float], least_top: float = 1) -> str:
    """The tallest bar stands for `least_top` or more, so that small values look small."""
    top, steps = max([least_top, *values]), len(_BARS) - 2
    return "".join(_BARS[1 + round(steps * value / top) if value > 0 else 0] for value in values)


def coarsened(counts: Sequence[int], steps: int) -> list[int]:
    """The sums of so many equal runs."""
    return [sum(counts[at * len(counts) // steps : (at + 1) * len(counts) // steps]) for at in range(steps)]
