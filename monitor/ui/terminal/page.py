"""A page: what a screen shows, as data that can be drawn at any width."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import _
from monitor.records.status import Status
from monitor.ui.terminal.style import COOL, QUIET, fitted

Loader = Callable[[Monitor, Status], "Page"]
MOST_SECTIONS = 3  # of a page on the dashboard


@dataclass(frozen=True)
class Column:
    title: str = ""  # marked with N_
    width: int = 0  # 0 takes what the others leave
    right: bool = False
    needs: int = 0  # it is left out on a screen narrower than this
    spans: bool = False  # it holds lengths of time

    @property
    def heading(self) -> str:
        return _(self.title)

    @property
    def cells(self) -> int:
        """Its width in English, and what more this language needs."""
        unit = cell_len(_("{n}h", n="")) if self.spans else 1
        return self.width and max(self.width + unit - 1, cell_len(self.heading))


class Subject(NamedTuple):
    """What a row is about, for the keys that correct it."""

    topic: int | None = None  # in a story's row, the one whose headline it shows
    story: int | None = None  # only in a story's row
    item: str | None = None
    correction: int | None = None
    section: str | None = None  # only in a section's row


@dataclass
class Row:
    key: Hashable  # what the cursor holds on to when the page is read again
    cells: Sequence[Text]
    opens: Loader | str | None = None  # a page, or a web address
    second_line: Text | None = None  # under the widest column
    preview: Sequence[Text] = ()
    subject: Subject = field(default_factory=Subject)

    @property
    def height(self) -> int:
        return 2 if self.second_line else 1


@dataclass
class Section:
    title: str
    columns: Sequence[Column]
    rows: list[Row]
    empty: str = ""  # what to do next
    share: int = 1  # of the screen's height
    colour: str = COOL

    @property
    def height(self) -> int:
        return sum(row.height for row in self.rows)

    def keep(self, lines: int) -> int:
        """Drop the rows that do not fit in so many lines, and return how many the rest take."""
        while self.height > lines:
            self.rows.pop()
        return self.height

    def advice(self, console: Console, width: int) -> list[Text]:
        return [Text.assemble(" ", line) for line in Text(self.empty, QUIET).wrap(console, max(width - 2, 1))]

    def heading(self, width: int, note: str = "") -> Text:
        """The title on a rule, which ends in the names of the columns to the right of the widest."""
        names = self._line([Text(column.heading, QUIET) for column in self.columns], width)
        names = names[len(names) - len(names.plain.lstrip()) :]
        title = Text.assemble((self.title, f"bold {self.colour}"), (note, QUIET))
        rule = Text("─" * (width - title.cell_len - names.cell_len - 3), QUIET)
        return fitted(Text.assemble(" ", title, " ", rule, " ", names), width)

    def lines(self, row: Row, width: int) -> list[Text]:
        lines = [self._line(row.cells, width)]
        if row.second_line:
            lines.append(self._line([Text() if c.width else row.second_line for c in self.columns], width))
        return lines

    def _line(self, cells: Sequence[Text], width: int) -> Text:
        shown = [pair for pair in zip(self.columns, cells, strict=True) if pair[0].needs <= width]
        rest = width - 1 - sum(column.cells + 1 for column, _cell in shown)
        parts = (fitted(cell, column.cells or rest, right=column.right) for column, cell in shown)
        return fitted(Text(" ").join([Text(), *parts]), width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield self.heading(options.max_width)
        for row in self.rows:
            yield from self.lines(row, options.max_width)
        if not self.rows and self.empty:
            yield from self.advice(console, options.max_width)


@dataclass
class Page:
    sections: list[Section]
    intro: list[Text] = field(default_factory=list)
    when_read: Callable[[], None] | None = None  # a write that follows from showing it
