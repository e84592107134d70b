"""Full-text search.

Chinese is indexed a character at a time and found as a phrase, so a query matches however a
segmenter would have cut the sentence.
"""

import re
from collections.abc import Iterable, Iterator

from sqlite_utils import Database

from monitor.errors import MonitorError
from monitor.item import Item
from monitor.store.reading import ITEM_COLUMNS, StoredItem, stored_item
from monitor.text.plain import one_line
from monitor.text.script import HAN, fold

QUERY_LIMIT = 200  # characters

_UNSPACED = re.compile(f"[{HAN}\u3040-\u30ff]")
_PAUSE = re.compile(rf"\W(?<=[{HAN}]\W)\W*(?=[{HAN}])")
# A token of its own, which no phrase can step over: 台中，國小 does not hold 中國.
_BREAK = " \ue000 "
_TERM = re.compile(r'["“「](.*?)["”」]|([^\s，、；。]+)')


class _SpacedCharacters(dict[int, str]):
    """A `str.translate` table that folds each character, and sets Chinese ones apart as words."""

    def __missing__(self, code: int) -> str:
        self[code] = _UNSPACED.sub(r" \g<0> ", fold(chr(code)))
        return self[code]


_SPACED = _SpacedCharacters()


def _words(text: str) -> str:
    return text if text.isascii() else _PAUSE.sub(_BREAK, text).translate(_SPACED)


def _entries(items: Iterable[tuple[int, Item]]) -> Iterable[tuple[int, str]]:
    return ((arrival, _words(item.title) + _BREAK + _words(item.summary)) for arrival, item in items)


def index_items(db: Database, items: Iterable[tuple[int, Item]]) -> None:
    db.conn.executemany("INSERT INTO search (rowid, words) VALUES (?, ?)", _entries(items))


def unindex_items(db: Database, items: Iterable[tuple[int, Item]]) -> None:
    """The inverse of `index_items`. Each item must carry the title and summary that were indexed."""
    db.conn.executemany("INSERT INTO search (search, rowid, words) VALUES ('delete', ?, ?)", _entries(items))


def search_items(db: Database, query: str, since: float | None = None) -> Iterator[StoredItem]:
    """The items that hold every word and "quoted phrase", streamed from the newest."""
    if len(query) > QUERY_LIMIT:
        raise MonitorError(f"The query has {len(query)} characters; the limit is {QUERY_LIMIT}.")
    terms = (_words(one_line(phrase or word)).replace('"', " ") for phrase, word in _TERM.findall(query))
    expression = " ".join(f'"{term}"' for term in terms) or '""'
    # Bounding the arrival number keeps a common word from being followed through the whole history.
    first = 0
    if since is not None:
        (first,) = db.execute("SELECT min(+arrival) FROM items WHERE seen >= ?", [since]).fetchone()
    rows = db.execute(
        f"""SELECT {ITEM_COLUMNS} FROM search CROSS JOIN items ON arrival = search.rowid
            WHERE search MATCH :expression AND search.rowid >= :first AND (:since IS NULL OR time >= :since)
            ORDER BY search.rowid DESC""",
        {"expression": expression, "first": first, "since": since},
    )
    return map(stored_item, rows)
