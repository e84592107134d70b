"""Search as you type."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from monitor.i18n import _
from monitor.text.search import QUERY_LIMIT
from monitor.ui.dashboard.pages.search import search_page
from monitor.ui.dashboard.screens.page_screen import PageScreen


class SearchScreen(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "results"),
        Binding("slash", "app.focus('query')"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self) -> None:
        super().__init__(partial(search_page, ""))

    def compose_body(self) -> ComposeResult:
        query = Input(placeholder=_("Search"), max_length=QUERY_LIMIT, id="query")
        query.cursor_blink = False  # an idle screen draws nothing
        yield query
        yield from super().compose_body()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.lists[0].release()
        self.reload_with(partial(search_page, event.value))

    async def on_input_submitted(self) -> None:
        await self.action_results()

    async def action_results(self) -> None:
        await self.reload()  # the cursor must not hold the rows of an earlier query
        self.action_other_list()
