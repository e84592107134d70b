"""The screen that shows any page and keeps it up to date."""

import asyncio
import webbrowser
from typing import TYPE_CHECKING, ClassVar, cast

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Static

from monitor.i18n import _
from monitor.ui.dashboard.bars import status_bar, title_bar
from monitor.ui.dashboard.reader import Reading
from monitor.ui.dashboard.widgets.lines import Lines
from monitor.ui.dashboard.widgets.row_list import RowList
from monitor.ui.terminal.page import MOST_SECTIONS, Loader, Page, Subject
from monitor.ui.terminal.style import COOL, QUIET

if TYPE_CHECKING:
    from monitor.ui.dashboard.app import Dashboard

ADVICE_HEIGHT = 4


class PageScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,shift+tab", "other_list")]
    AUTO_FOCUS = "RowList"

    def __init__(self, load: Loader) -> None:
        super().__init__()
        self.load = load
        self.intro = Static(id="intro")
        self.lists = tuple(RowList(self._is_picked) for _list in range(MOST_SECTIONS))
        self._reading: Reading | None = None

    @property
    def dashboard(self) -> "Dashboard":
        return cast("Dashboard", self.app)

    def compose(self) -> ComposeResult:
        yield Lines(self._title, id="title")
        yield from self.compose_body()
        yield Lines(self._status, id="status")

    def compose_body(self) -> ComposeResult:
        yield self.intro
        yield from self.lists
        yield Lines(self._preview, id="preview")

    async def on_mount(self) -> None:
        await self.reload()  # before the first layout, so that no empty frame is drawn

    def on_screen_resume(self) -> None:
        self.redraw_bars()  # another screen may have changed the status, though this page still holds
        self._reload_soon()

    async def reload(self, *, probe: bool = False) -> None:
        reading = await self.dashboard.reader.read(self.load, self._reading, probe=probe)
        # Meanwhile a key may have left the screen, or asked for another page.
        if self.is_active and reading.load is self.load and reading is not self._reading:
            before, self._reading = self._reading, reading
            self.dashboard.status = reading.status or self.dashboard.status
            self.show(reading.page)
            if before and before.corrected != reading.corrected:
                self.drop_departed()

    def drop_departed(self) -> None:
        """Rows that have left the page go, even from under the cursor."""
        for row_list in self.lists:
            row_list.drop_departed()

    def reload_with(self, load: Loader) -> None:
        self.load = load
        self._reload_soon()

    @work(exclusive=True)
    async def _reload_soon(self) -> None:
        await self.reload()

    def show(self, page: Page) -> None:
        self.intro.display = bool(page.intro)
        self.intro.update(Group(*page.intro))
        for index, row_list in enumerate(self.lists):
            row_list.display = index < len(page.sections)
            if row_list.display:
                section = page.sections[index]
                row_list.show(section)
                row_list.styles.height = f"{section.share}fr" if row_list.rows else ADVICE_HEIGHT
        if isinstance(self.focused, RowList) and self.focused.cursor is None:
            self._focus_first_row()
        self.redraw_bars()

    def subject(self) -> Subject:
        """What the row that Enter would open is about."""
        row = self.focused.chosen if isinstance(self.focused, RowList) else None
        return row.subject if row else Subject()

    def redraw_lists(self) -> None:
        for row_list in self.lists:
            row_list.refresh()

    def release(self) -> None:
        for row_list in self.lists:
            row_list.release()
        if isinstance(self.focused, RowList):
            self._focus_first_row()
        self.redraw_bars()

    def action_other_list(self) -> None:
        filled = self._filled_lists()
        at = next((at for at, each in enumerate(filled) if each.has_focus), -1)
        if others := filled[at + 1 :] + filled[: max(at, 0)]:
            others[0].focus().action_move(0)

    def on_row_list_overran(self, event: RowList.Overran) -> None:
        filled = self._filled_lists()
        if event.source in filled:
            at = filled.index(event.source) + (1 if event.step > 0 else -1)
            if 0 <= at < len(filled):
                filled[at].focus().action_move(0)

    def _is_picked(self, subject: Subject) -> bool:
        return subject in self.dashboard.correcting.picked

    def _filled_lists(self) -> list[RowList]:
        return [each for each in self.lists if each.display and each.rows]

    def _focus_first_row(self) -> None:
        (self._filled_lists() or self.lists)[0].focus()

    def on_row_list_moved(self) -> None:
        self.redraw_bars()

    def on_row_list_opened(self, event: RowList.Opened) -> None:
        target = event.row.opens
        if isinstance(target, str):
            self._browse(target)
        elif target:
            self.app.push_screen(PageScreen(target))

    @work(group="browser")
    async def _browse(self, url: str) -> None:
        if await asyncio.to_thread(webbrowser.open, url):
            self.dashboard.tell(Text(_("Opened in the browser."), COOL))
        else:  # as over SSH, where the terminal's clipboard is the way out
            self.app.copy_to_clipboard(url)
            self.dashboard.tell(Text(_("No browser here; the link was sent to your clipboard."), COOL))

    def redraw_bars(self) -> None:
        self.query("#title, #preview, #status").refresh()

    def _title(self, width: int) -> list[Text]:
        status = self.dashboard.status
        return [title_bar(self.dashboard.tab, status.now, width)] if status else []

    def _status(self, width: int) -> list[Text]:
        if notice := self.dashboard.notice:
            return [Text.assemble(" ", notice)]
        hint = _("esc back") if self.dashboard.can_go_back else _("? keys")
        return [status_bar(self.dashboard.status, width, hint)] if self.dashboard.status else []

    def _preview(self, width: int) -> list[Text]:
        row = self.focused.chosen if isinstance(self.focused, RowList) else None
        return [Text("─" * width, QUIET), *(row.preview if row else ())]
