"""A section of a page, with a cursor."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from monitor.i18n import _
from monitor.ui.dashboard.widgets.lines import Lines
from monitor.ui.terminal.page import Column, Row, Section, Subject

FAR = 10**9


class RowList(Lines, can_focus=True):
    """Without a cursor the rows follow the ranking. With one they stay put, and new ones join below."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("end", f"move({FAR})"),
        Binding("home", f"move({-FAR})"),
        Binding("enter", "open"),
    ]

    class Moved(Message):
        pass

    class Overran(Message):
        """The cursor was pushed past an end."""

        def __init__(self, source: "RowList", step: int) -> None:
            super().__init__()
            self.source, self.step = source, step

    class Opened(Message):
        def __init__(self, row: Row) -> None:
            super().__init__()
            self.row = row

    def __init__(self, is_picked: Callable[[Subject], bool]) -> None:
        super().__init__(self._lines)
        self._is_picked = is_picked
        self.section = Section("", [Column()], [])
        self.rows: list[Row] = []
        self.cursor: int | None = None
        self._top = 0
        self._row_at: dict[int, int] = {}  # by line on the screen
        self._joined = 0

    @property
    def chosen(self) -> Row | None:
        """The row that Enter would open."""
        return self.rows[self.cursor or 0] if self.rows else None

    def show(self, section: Section) -> None:
        self.section = section
        if self.cursor is None:
            self.rows = section.rows
        else:
            latest = {row.key: row for row in section.rows}
            self.rows = [latest.pop(row.key, row) for row in self.rows]
            self.rows += latest.values()
            self._joined += len(latest)
        self.refresh()

    def drop_departed(self) -> None:
        """A row that the user has merged away or dismissed does not keep its place."""
        present = {row.key for row in self.section.rows}
        if self.cursor is not None:
            above = sum(row.key in present for row in self.rows[: self.cursor])
            self.rows = [row for row in self.rows if row.key in present]
            self.cursor = min(above, len(self.rows) - 1) if self.rows else None
        self.refresh()

    def release(self) -> None:
        self.cursor, self._top, self._joined = None, 0, 0
        self.show(self.section)

    def action_move(self, rows: int) -> None:
        if self.rows:
            # The first step only shows the cursor.
            start = -rows if self.cursor is None and abs(rows) == 1 else self.cursor or 0
            self._put_cursor(start + rows)
            if abs(rows) == 1 and self.cursor == start:
                self.post_message(self.Overran(self, rows))

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(self.size.height - 2, 1))

    def action_open(self) -> None:
        if row := self.chosen:
            self.action_move(0)
            self.post_message(self.Opened(row))

    def on_click(self, event: events.Click) -> None:
        if (index := self._row_at.get(event.y - self.gutter.top)) is not None:
            self._put_cursor(index)
            if event.chain == 2:
                self.action_open()

    def on_mouse_scroll_down(self) -> None:
        self.focus().action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.focus().action_move(-1)

    def _put_cursor(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.rows) - 1))
        self.refresh()
        self.post_message(self.Moved())

    def _scroll_to_cursor(self, cursor: int) -> None:
        room = self.size.height - 1
        self._top = max(min(self._top, cursor), cursor - room)
        while self._top < cursor and sum(row.height for row in self.rows[self._top : cursor + 1]) > room:
            self._top += 1

    def _lines(self, width: int) -> list[Text]:
        section, note = self.section, ""
        if self.cursor is not None:
            self._scroll_to_cursor(self.cursor)
            note = f" · {self.cursor + 1}/{len(self.rows)}"
            note += f" · {_('{n} new below', n=self._joined)}" if self._joined else ""
        lines = [section.heading(width, note)]
        self._row_at = {}
        for index, row in enumerate(self.rows[self._top : self._top + self.size.height], self._top):
            for line in section.lines(row, width):
                self._row_at[len(lines)] = index
                if self._is_picked(row.subject):
                    line = Text.assemble(("✓", "bold"), line[1:])
                lines.append(Text(line.plain, "reverse") if index == self.cursor and self.has_focus else line)
        if not self.rows:
            lines += section.advice(self.app.console, width)
        return lines
