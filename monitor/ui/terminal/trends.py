"""Trends side by side: a bar for each day, then the publishers and the top stories."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.text import Text

from monitor.i18n import _
from monitor.records.trends import CoveredStory, Trend
from monitor.text.wording import counted, label, labelled, mention, sentences, topic_mention
from monitor.ui.terminal.style import COOL, GOOD, HOT, QUIET, clock, fitted, plain
from monitor.ui.trend_wording import UNNAMED, ChartBar, day_chart, period_notes, trend_summary

MOST_BARS = 100
LISTED_PUBLISHERS = 10
LABEL = 20  # cells
WIDEST_COLUMN = 60
COLOURS = (COOL, HOT, GOOD, "medium_purple")
_EIGHTHS = " ▏▎▍▌▋▊▉"


def trend_lines(trends: Sequence[Trend], width: int) -> Iterator[Text]:
    first, column = trends[0], min(WIDEST_COLUMN, (width - LABEL - 1) // len(trends))

    def row(name: Text, cells: Sequence[Text]) -> Text:
        line = Text(" ").join([fitted(name, LABEL), *(fitted(cell, column - 1) for cell in cells)])
        line.rstrip()
        return line

    def chart(rows: Sequence[tuple[str, Sequence[int]]]) -> Iterator[Text]:
        top = max((max(counts) for _name, counts in rows), default=0)
        for name, counts in rows:
            yield row(plain(name), [_bar(n, top, column - 1, _colour(at)) for at, n in enumerate(counts)])

    def heading(title: str) -> Iterator[Text]:
        names = [plain(each.query, f"bold {_colour(at)}") for at, each in enumerate(trends)]
        yield Text()
        yield row(Text(title, "bold"), names if len(trends) > 1 else [])

    for at, each in enumerate(trends):
        yield Text.assemble(plain(each.query, f"bold {_colour(at)}"), labelled("", trend_summary(each)))
    yield Text(sentences(period_notes(first)), QUIET)
    if not any(each.items for each in trends):
        return
    steps = day_chart(trends, MOST_BARS)
    yield from heading(_("Items {unit}", unit=steps.unit))
    yield from chart([(_day(bar), bar.items) for bar in steps.bars])
    yield from heading(_("Publishers"))
    yield from chart(_publisher_rows(trends))
    for at, each in enumerate(trends):
        if each.stories:
            yield Text()
            yield Text.assemble(
                (labelled(_("Top stories"), ""), "bold"), plain(each.query, f"bold {_colour(at)}")
            )
            for story in each.stories:
                yield from _story_lines(story, width)


def _day(bar: ChartBar) -> str:
    day = f"{bar.day} {label('weekday', f'{bar.day:%a}')}"
    return _("{day}, part", day=day) if bar.is_part else day


def _colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def _bar(items: int, top: int, width: int, colour: str) -> Text:
    """All bars of a chart have one scale. The figure comes first, so a narrow terminal loses only the bar."""
    digits = len(f"{top:,}")
    whole, part = divmod(ceil(8 * max(width - digits - 1, 0) * items / (top or 1)), 8)
    return Text.assemble(
        (f"{items:>{digits},} ", "" if items else QUIET), ("█" * whole + _EIGHTHS[part].strip(), colour)
    )


def _publisher_rows(trends: Sequence[Trend]) -> list[tuple[str, Sequence[int]]]:
    counts: dict[str, list[int]] = {}
    for at, each in enumerate(trends):
        for share in each.shares:
            counts.setdefault(share.publisher or _(UNNAMED), [0] * len(trends))[at] += share.items
    rows: list[tuple[str, Sequence[int]]] = sorted(counts.items(), key=lambda row: -sum(row[1]))
    if len(rest := rows[LISTED_PUBLISHERS:]) > 1:
        sums = [sum(items[at] for _name, items in rest) for at in range(len(trends))]
        rows[LISTED_PUBLISHERS:] = [(counted(len(rest), "other"), sums)]
    return rows


def _story_lines(story: CoveredStory, width: int) -> Iterator[Text]:
    facts = [
        counted(story.publishers, "publisher"),
        clock(story.lead.time),
        labelled(mention("story", story.label.id), story.label.name)
        if story.label
        else topic_mention(story.topics[0].id),
    ]
    for figure, text in (
        (f"{story.items:,}", plain(story.lead.headline)),
        ("", plain(" · ".join(facts), QUIET)),
    ):
        line = Text.assemble(f"{figure:>6} ", text)
        line.truncate(width, overflow="ellipsis")
        yield line
