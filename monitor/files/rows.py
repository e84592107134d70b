"""The rows of a file as items, for `replay`, `cluster` and `evaluate`."""

import hashlib
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

from monitor.errors import MonitorError
from monitor.files.corrections import Mention, gathered, read_cell
from monitor.files.dates import read_date, writes_day_first
from monitor.files.formats import Cells, read_records
from monitor.item import Item, SectionName
from monitor.records.corrections import Correction
from monitor.sections.names import section_named
from monitor.text.plain import one_line, plain_text, readable_text

MAX_TEXT = 100_000  # characters of title and summary together
SHOWN_PROBLEMS = 20

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(slots=True)
class FileRow:
    line: int
    id: str
    title: str
    summary: str
    url: str | None
    source: str | None
    label: str | None
    published: float | None = None
    seen: float | None = None
    filed_under: SectionName | None = None
    # The rest is found only in our own exports.
    arrival: int | None = None
    backlog: bool = False
    corrections: tuple[Mention, ...] = ()

    @property
    def content(self) -> tuple[object, ...]:
        return self.title, self.summary, self.url, self.source, self.published

    def item(self, start: float) -> Item:
        seen = self.seen or self.published or start
        return Item(
            self.id,
            self.title,
            self.summary,
            seen,
            self.published,
            self.url,
            self.source,
            backlog=self.backlog,
            filed_under=self.filed_under,
        )


class BadRows:
    """Lets the good rows of a file through. `check` then fails, naming the others."""

    def __init__(self) -> None:
        self.shown: list[str] = []
        self.count = 0

    def add(self, problem: str) -> None:
        self.count += 1
        if self.count <= SHOWN_PROBLEMS:
            self.shown.append(problem)

    def check(self) -> None:
        if self.count:
            heading = f"{self.count:,} {'row was' if self.count == 1 else 'rows were'} left out:"
            more = [f"and {self.count - SHOWN_PROBLEMS:,} more"] if self.count > SHOWN_PROBLEMS else []
            raise MonitorError("\n  ".join([heading, *self.shown, *more]))


def read_items(
    path: Path, start: float, bad: BadRows | None = None, encoding: str | None = None
) -> list[Item]:
    return [each for each in read_stream(path, start, bad, encoding) if isinstance(each, Item)]


def read_stream(
    path: Path, start: float, bad: BadRows | None = None, encoding: str | None = None
) -> list[Item | Correction]:
    """The items in replay order: an export's own, with its corrections between them, else by time.

    Rows without a time are seen when the replay starts: at the file's first time, or without any at `start`.
    """
    rows = read_rows(path, bad, encoding)
    start = min((row.published for row in rows if row.published), default=start)
    if all(row.arrival is not None for row in rows):
        rows.sort(key=attrgetter("arrival"))
        stream: list[Item | Correction] = [row.item(start) for row in rows]
        arrivals = [row.arrival or 0 for row in rows]
    else:
        stream, arrivals = [*sorted((row.item(start) for row in rows), key=attrgetter("seen"))], []
    mentions = ((row.id, mention) for row in rows for mention in row.corrections)
    for position, correction in reversed(gathered(mentions, arrivals)):
        stream.insert(position if arrivals else len(rows), correction)
    return stream


def read_rows(path: Path, bad: BadRows | None = None, encoding: str | None = None) -> list[FileRow]:
    """The rows in file order, each id once. Without `bad` to collect them, bad rows fail the call."""
    problems = bad or BadRows()

    def reject(line: int, reason: str) -> None:
        problems.add(f"{path}, line {line}: {reason}.")

    undated: list[tuple[FileRow, str]] = []
    without_id: dict[int, Cells] = {}
    for line, record in read_records(path, reject, encoding):
        try:
            undated.append((_row(line, record), _cell(record, "published")))
            if not undated[-1][0].id:
                without_id[line] = record
        except ValueError as error:
            reject(line, str(error))
    day_first = writes_day_first(path, ((row.line, date) for row, date in undated))

    rows: dict[str, FileRow] = {}
    unnamed: Counter[str] = Counter()
    for row, date in undated:
        try:
            row.published = read_date(date, day_first=day_first)
        except ValueError as error:
            reject(row.line, str(error))
            continue
        row.id = row.id or _derived_id(row, without_id[row.line], unnamed)
        first = rows.setdefault(row.id, row)
        if first is not row and first.content != row.content:
            reject(row.line, f"the id {row.id!r} is already on line {first.line} with other content")
    if bad is None or not rows:
        problems.check()
    return list(rows.values())


def _row(line: int, record: Cells) -> FileRow:
    exported = "arrival" in record and "seen" in record
    # For an item that its feed edited later, the text that was first seen leads to the same decisions.
    prefix = "first_" if exported and (record.get("first_title") or record.get("first_summary")) else ""
    title, summary = _cell(record, prefix + "title"), _cell(record, prefix + "summary")
    row_id = _cell(record, "id")
    if len(title) + len(summary) > MAX_TEXT:
        raise ValueError(f"the text is longer than the limit of {MAX_TEXT:,} characters")
    if not row_id.isprintable() and _CONTROL.search(row_id):
        raise ValueError("the id holds a control character")
    # An export is plain text already: what looks like markup in it is what the publisher wrote.
    clean = one_line if exported else readable_text
    row = FileRow(
        line,
        row_id if row_id.strip() else "",
        clean(title),
        clean(summary),
        one_line(_cell(record, "url")) or None,
        one_line(_cell(record, "source")) or None,
        _cell(record, "label").strip() or None,
    )
    if not (row.title or row.summary):
        raise ValueError("it has no `title` and no `summary`")
    # An export's `section` is our own finding. Other files' columns can hold anything.
    if isinstance(section := record.get("filed_under" if exported else "section"), str):
        row.filed_under = section_named(section)
    if exported:
        arrival = _cell(record, "arrival").strip().removesuffix(".0")  # as pandas may save it
        row.arrival = int(arrival) if arrival.isdecimal() else None
        row.seen = read_date(_cell(record, "seen"))
        row.backlog = _cell(record, "backlog").strip().lower() in ("true", "1")
        if cell := record.get("corrections"):
            row.corrections = read_cell(cell)
    elif isinstance(seen := record.get("seen"), str) and seen.strip()[4:5] == "-":  # not a count of views
        with suppress(ValueError):
            row.seen = read_date(seen)
    return row


def _cell(record: Cells, column: str) -> str:
    value = record.get(column)
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    if isinstance(value, dict | list):
        raise ValueError(f"`{column}` should be text, not a list or an object")
    return str(value)


def _derived_id(row: FileRow, record: Cells, taken: Counter[str]) -> str:
    """An id that the row gets on every reading, wherever it stands. Identical rows are numbered."""
    # Stored ids were derived from the text with everything in angle brackets removed.
    title, summary = (
        plain_text(cell) if "<" in (cell := _cell(record, name)) else getattr(row, name)
        for name in ("title", "summary")
    )
    content = replace(row, title=title, summary=summary).content
    digest = hashlib.blake2b(json.dumps(content).encode(), digest_size=8).hexdigest()
    taken[digest] += 1
    return digest if taken[digest] == 1 else f"{digest}-{taken[digest]}"
