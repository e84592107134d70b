"""Choosing, from all that the ranking noted about a topic, what explains its fate."""

from collections.abc import Iterable, Sequence

from monitor.alerts.likeness import Candidate
from monitor.alerts.verdict import Verdict, closeness
from monitor.i18n import _
from monitor.records.news import StoredAlert


def closest(waves: Iterable[Candidate]) -> Verdict:
    return max((wave.verdict for wave in waves), key=closeness)


def telling_verdicts(waves: Sequence[Candidate]) -> list[Verdict]:
    """Those on a topic's pushes, and between one push and the next, the one that came closest."""
    verdicts: list[Verdict] = []
    for wave in waves:
        if wave.verdict.pushed or not verdicts or verdicts[-1].pushed:
            verdicts.append(wave.verdict)
        else:
            verdicts[-1] = max(verdicts[-1], wave.verdict, key=closeness)
    return verdicts


def unranked(alerts: Iterable[StoredAlert]) -> str:
    """Why a topic with these alerts was never put up for a push."""
    emerging = [alert for alert in alerts if alert.kind == "emerging"]
    if emerging and all(alert.evidence.backlog for alert in emerging):
        return _("it emerged as backlog, and too few publishers followed")
    return _("too few publishers reported it within six hours, once it was a topic of its own")
