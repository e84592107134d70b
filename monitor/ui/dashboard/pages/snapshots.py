"""The evaluation snapshots over time, and one of them in full."""

from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.status import Status
from monitor.records.themes import AbsorbedTopic, MethodScores, Snapshot
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import COOL, HOT, QUIET, clock, plain
from monitor.ui.terminal.topics import topic_page
from monitor.ui.wording import NO_REBUILD, sparkline

TREND = 16  # snapshots in a sparkline
LISTED = 100

METHOD_COLUMNS = (
    Column(),
    Column(N_("clusters"), 8, right=True),
    Column(N_("silhouette"), 10, right=True),
    Column(N_("agreement"), 9, right=True),
    Column(N_("over time"), TREND),
    Column(N_("intact"), 6, right=True),
    Column(N_("imbalance"), 9, right=True, needs=90),
    Column("LWDI", 7, right=True, needs=100),
    Column("AL", 7, right=True, needs=100),
    Column(N_("seconds"), 7, right=True),
)
HISTORY_COLUMNS = (
    Column(),
    Column(N_("items"), 6, right=True),
    Column(N_("topics"), 7, right=True),
    Column(N_("minority"), 9, right=True),
    Column(N_("discounted"), 11, right=True),
    Column(N_("silhouette"), 10, right=True),
    Column(N_("agreement"), 9, right=True),
)
ABSORBED_COLUMNS = (
    Column(width=1),
    Column(),
    Column(N_("items"), 5, right=True),
    Column(N_("absorbed into"), 24),
)
MEANINGS = (
    N_("agreement: NMI with the online topics. intact: their pairs that stay together."),
    N_("discounted: minority topics lost in a theme and kept apart by the discount."),
)


def snapshots_page(monitor: Monitor, status: Status) -> Page:
    snapshots = monitor.snapshots(LISTED)
    rows = [_snapshot_row(snapshots[index:]) for index in range(len(snapshots))]
    history = Section(_("Snapshots"), HISTORY_COLUMNS, rows, _(NO_REBUILD), share=2)
    return Page([history, _methods(snapshots)] if snapshots else [history])


def snapshot_page(snapshots: list[Snapshot], monitor: Monitor, status: Status) -> Page:
    """The first of `snapshots`; the rest are the ones before it."""
    rows = [_absorbed_row(topic) for topic in monitor.absorbed_topics(snapshot=snapshots[0].id)]
    title = _("Kept apart by the sampler alone")
    absorbed = Section(title, ABSORBED_COLUMNS, rows, _("The batch methods absorbed no minority topic."), 2)
    intro = Text(_("Snapshot of {time}", time=clock(snapshots[0].at)), "bold")
    return Page([absorbed, _methods(snapshots)], [intro])


def _meanings() -> list[Text]:
    return [Text(_(meaning), QUIET) for meaning in MEANINGS]


def _figure(value: float | None, digits: int = 3) -> Text:
    return Text("" if value is None else f"{value:.{digits}f}")


def _scores(snapshot: Snapshot, method: str) -> MethodScores | None:
    return next((scores for scores in snapshot.scores if scores.method == method), None)


def _snapshot_row(snapshots: list[Snapshot]) -> Row:
    snapshot = snapshots[0]
    kept = _scores(snapshot, snapshot.method)
    cells = [
        Text.assemble(clock(snapshot.at), "  ", (snapshot.method, QUIET)),
        *(Text(f"{n:,}") for n in (snapshot.items, snapshot.topics, snapshot.minority, snapshot.discounted)),
        _figure(kept.silhouette if kept else None),
        _figure(kept.agreement if kept else None),
    ]
    return Row(snapshot.id, cells, partial(snapshot_page, snapshots), preview=_meanings())


def _methods(snapshots: list[Snapshot]) -> Section:
    rows = []
    for scores in snapshots[0].scores:
        earlier = (_scores(snapshot, scores.method) for snapshot in reversed(snapshots[:TREND]))
        cells = [
            Text(scores.method),
            Text(str(scores.clusters)),
            _figure(scores.silhouette),
            _figure(scores.agreement),
            Text(sparkline([each.agreement if each else 0 for each in earlier]), COOL),
            _figure(scores.intact, 2),
            _figure(scores.imbalance, 1),
            _figure(scores.lwdi),
            _figure(scores.al),
            _figure(scores.seconds, 1),
        ]
        rows.append(Row(scores.method, cells, preview=_meanings()))
    return Section(_("Methods"), METHOD_COLUMNS, rows)


def _absorbed_row(topic: AbsorbedTopic) -> Row:
    cells = [
        Text("◆" if topic.discounted else "", HOT),
        plain(topic.title),
        Text(str(topic.size)),
        plain(topic.theme_label, QUIET),
    ]
    note = Text(_("◆ The adaptive discount kept it from a bigger topic.") if topic.discounted else "", QUIET)
    opens = partial(topic_page, topic.id)
    return Row(topic.id, cells, opens, preview=[plain(topic.title), note], subject=Subject(topic.id))
