"""Keeping the search index: the words of each item, and its place in a block."""

from collections.abc import Iterable

from sqlite_utils import Database

from monitor.item import Article
from monitor.store.blocks import pack_blocks
from monitor.store.search_version import disown_if_stale, mark_current
from monitor.text.matching.tokens import tokens

_INSERT = "INSERT INTO search (rowid, in_title, in_summary) VALUES (?, ?, ?)"
_DELETE = "INSERT INTO search (search, rowid, in_title, in_summary) VALUES ('delete', ?, ?, ?)"


def index_items(db: Database, items: Iterable[tuple[int, Article]]) -> None:
    index_tokens(db, ((arrival, (tokens(item.title), tokens(item.summary))) for arrival, item in items))


def index_tokens(db: Database, items: Iterable[tuple[int, tuple[str, str]]]) -> None:
    """For items whose title and summary are tokens already."""
    disown_if_stale(db)
    db.conn.executemany(_INSERT, ((arrival, *texts) for arrival, texts in items))
    pack_blocks(db)


def unindex_items(db: Database, items: Iterable[tuple[int, Article]]) -> None:
    """The inverse of `index_items`. Each item must carry the title and summary that were indexed."""
    if not disown_if_stale(db):
        _write(db, _DELETE, ((arrival, item.title, item.summary) for arrival, item in items))


def refill(db: Database) -> None:
    """Index every item anew, inside the caller's transaction."""
    db.execute("INSERT INTO search (search) VALUES ('delete-all')")
    _write(db, _INSERT, db.execute("SELECT arrival, title, summary FROM items ORDER BY arrival"))
    pack_blocks(db)
    mark_current(db)


def _write(db: Database, statement: str, texts: Iterable[tuple[int, str, str]]) -> None:
    rows = ((arrival, tokens(title), tokens(summary)) for arrival, title, summary in texts)
    db.conn.executemany(statement, rows)
