"""The one way that commands print rows: a table for people, JSON Lines, or CSV that is safe in Excel."""

import csv
import io
import json
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from monitor.i18n import N_, NP_, _, pgettext
from monitor.progress import Part, Progress

if TYPE_CHECKING:
    from rich.console import Console

    from monitor.records import Record
    from monitor.text.wording import LabelGroup

Values = Mapping[str, Any]

PIPE_WIDTH = 160
SHORT_CELL = 20  # a column no wider than this is never wrapped
_NOTHING = N_("Nothing to show.")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # apostrophes too, so that a reader can undo the guard
_CODES: dict[str, "LabelGroup"] = {"kind": "kind", "section": "section", "state": "state", "wanted": "amount"}
HEADINGS = NP_(  # the fields that translated commands show
    "heading",
    "id", "kind", "topic", "at", "delivery", "title", "reason", "time", "publisher", "headline", "section",
    "wanted", "topics", "items", "starred", "pubs", "note", "correction", "url", "state", "last new item",
    "error", "entries", "newest", "check", "result", "healthy", "daemon", "feeds", "feeds ok",
    "feeds waiting", "feeds failing", "feeds gone", "feeds stale", "last poll", "newest item",
    "unread alerts", "size", "change", "label", "biggest topic", "here", "publishers", "discounted", "theme",
    "theme size", "theme label", "method", "clusters", "silhouette", "imbalance", "agreement", "intact",
    "born", "why", "figure", "value", "stored", "trial", "publishers then", "publishers now", "days",
    "emerging", "emerging grew big, %", "rising", "rising a day", "rising grew big", "rising grew big, %",
    "median publishers when pushed", "median minutes before big", "other pushes",
    "publishers of a big story", "big stories", "big stories missed", "missed inside older topics",
)  # fmt: skip


class Stderr(Progress):
    def note(self, message: str) -> None:
        click.echo(message, err=True)

    def track(self, parts: Sequence[Part], doing: str) -> Iterable[Part]:
        if not sys.stderr.isatty():
            return parts
        from rich.console import Console
        from rich.progress import track

        return track(parts, doing, console=Console(stderr=True), transient=True)


STDERR = Stderr()


def console() -> "Console":
    """Standard output for Rich. It reads no markup or emoji codes, so feed text stays text."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else shutil.get_terminal_size((PIPE_WIDTH, 0)).columns
    return Console(markup=False, emoji=False, highlight=False, width=width)


def print_records(
    records: Iterable["Record"],
    kind: type["Record"],
    output_format: str,
    *,
    table: Sequence[str] = (),
    empty: str = _NOTHING,
) -> None:
    """Data is each record's JSON form. A table shows the attributes in `table`, or says `empty` on stderr."""
    if output_format == "table":
        columns = table or kind.json_keys()
        print_table(({name: getattr(record, name) for name in columns} for record in records), empty)
    else:
        print_data((record.to_json() for record in records), kind.json_keys(), output_format)


def print_data(rows: Iterable[Values], keys: Sequence[str], output_format: str) -> None:
    """Stream JSON objects, which all have these keys, as JSON Lines or CSV."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Buffered even under PYTHONUNBUFFERED.
        sys.stdout.reconfigure(encoding="utf-8", newline="", write_through=False)
    if output_format == "csv":
        sys.stdout.write("\ufeff")  # without it Excel does not read UTF-8
        writer = csv.writer(sys.stdout)
        writer.writerow(keys)
        writer.writerows([_csv_cell(row[key]) for key in keys] for row in rows)
    else:
        sys.stdout.writelines(_json(row) + "\n" for row in rows)
    sys.stdout.flush()


_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return _json(value) if isinstance(value, bool | list | dict) else value


def heading(field: str) -> str:
    return pgettext("heading", field.replace("_", " "))


def _table_cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("yes") if value else _("no")
        case float():
            return f"{value:.3f}"
        case datetime():
            return f"{value.astimezone():%Y-%m-%d %H:%M}"
        case list() | tuple():
            return pgettext("between names", ", ").join(map(_table_cell, value))
    return str(value)


def print_table(values: Iterable[Values], empty: str = _NOTHING) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table

    from monitor.text.plain import one_line
    from monitor.text.wording import label

    if not (rows := list(values)):
        STDERR.note(_(empty))
        return
    fields = list(rows[0])
    rows = [{**row, **{k: label(_CODES[k], row[k]) for k in _CODES if row.get(k)}} for row in rows]
    cells = [[one_line(_table_cell(row[field])) for field in fields] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for field, column in zip(fields, zip(*cells, strict=True), strict=True):
        numeric = any(type(row[field]) in (int, float) for row in rows)
        table.add_column(
            heading(field),
            justify="right" if numeric else "left",
            no_wrap=max(map(cell_len, column)) <= SHORT_CELL,
            overflow="fold",
        )
    for line in cells:
        table.add_row(*line)
    console().print(table)
