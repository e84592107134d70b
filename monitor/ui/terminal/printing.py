"""Pages printed once, without keys."""

from dataclasses import replace
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from monitor.i18n import _
from monitor.records.stories import FrontPage, Story
from monitor.ui.terminal.page import Column, Page, Section
from monitor.ui.terminal.stories import front_lists, story_intro, turning_points
from monitor.ui.terminal.style import QUIET


def print_page(console: Console, page: Page) -> None:
    for line in page.intro:
        console.print(Padding(line, (0, 1), expand=False))
    for section in page.sections:
        console.print()
        console.print(section)


def print_topics(console: Console, front: FrontPage, now: datetime) -> None:
    print_sections(console, *front_lists(front, now, _("Nothing new in this period.")))


def print_topic(console: Console, page: Page, *, ids: bool = False) -> None:
    """A topic's page, with each link written out whole under its item."""
    timeline, *rest = _with_ids(page).sections
    print_page(console, Page([replace(timeline, rows=[], empty="")], page.intro))
    indent = " " * (1 + sum(column.cells + 1 for column in timeline.columns[:2]))
    for row in timeline.rows:
        console.print(*timeline.lines(row, console.width))
        if ids and row.subject.item:
            console.print(Text.assemble(indent, (f"{_('id')} ", QUIET), row.subject.item), soft_wrap=True)
        if isinstance(row.opens, str):
            console.print(Text.assemble(indent, row.preview[-1]), soft_wrap=True)
    print_page(console, Page(rest))


def print_story(console: Console, story: Story, now: datetime) -> None:
    """Each turning point with its whole headline, and its publishers below."""
    section = turning_points(story)
    print_page(console, Page([replace(section, rows=[], columns=[Column()])], story_intro(story, now)))
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for row in section.rows:
        grid.add_row(row.cells[0], Text("\n").join(row.preview))
    console.print(Padding(grid, (0, 1), expand=False))


def print_sections(console: Console, *sections: Section) -> None:
    print_page(console, _with_ids(Page(list(sections))))


def _with_ids(page: Page) -> Page:
    """Without a cursor, the id is the way to a topic, however narrow the terminal."""
    for section in page.sections:
        section.columns = [replace(each, needs=0) if each.title == "id" else each for each in section.columns]
    return page
