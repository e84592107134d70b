"""The stored items that a query finds.

The full-text index answers for words, `topics` for sections, and the blocks for publishers, languages and
times. Joining those in SQL takes seconds for a common word, so each answer is a mask, with a byte for every
arrival, and masks are combined as integers. Thousands of words are found sooner by reading the items.
"""

import json
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import compress, islice
from math import inf
from operator import and_, or_

from sqlite_utils import Database

from monitor.item import Item
from monitor.records.news import StoredItem
from monitor.store.blocks import SIZE, Block, count_blocks, read_blocks
from monitor.store.items import ITEM_COLUMNS, select_items, stored_item
from monitor.store.search_expression import MOST_PHRASES, expression, is_expressible
from monitor.text.matching.finder import Finder
from monitor.text.matching.words import spellings
from monitor.text.query.matcher import QueryMatcher
from monitor.text.query.tree import (
    And,
    FromPublisher,
    InLanguage,
    InSection,
    Not,
    Or,
    Phrase,
    Query,
    conditions,
)

PAGE = 500  # items read at a time
# What it costs, in microseconds, to find words in either way.
READING_AN_ITEM = 50
SEEKING_A_TOKEN, PASSING_AN_ITEM = 150, 0.002  # in the index, for each token of each spelling


class Selection:
    """Some of the items."""

    def __init__(self, selector: "Selector", mask: bytes) -> None:
        self._selector, self._db, self.mask = selector, selector.db, mask

    def __len__(self) -> int:
        return self.mask.count(1)

    @cached_property
    def span(self) -> range:
        """From its first arrival to its last."""
        return range(max(self.mask.find(1), 0), self.mask.rfind(1) + 1)

    def since(self, start: float) -> "Selection":
        """Those of its items that were reported from then on."""
        return self.masked(int.from_bytes(self._selector.reported(start, inf).mask, "little"))

    def masked(self, mask: int) -> "Selection":
        kept = int.from_bytes(self.mask, "little") & mask
        return Selection(self._selector, kept.to_bytes(len(self.mask), "little"))

    def sample(self, size: int) -> list[int]:
        """About so many arrivals, evenly spread, or all if there are not twice as many."""
        if (step := len(self) // size) < 2:
            return list(self.arrivals())
        return list(compress(range(0, len(self.mask), step), self.mask[::step])) or [next(self.arrivals())]

    def arrivals(self) -> Iterator[int]:
        """From the latest."""
        arrival = len(self.mask)
        while (arrival := self.mask.rfind(1, 0, arrival)) >= 0:
            yield arrival

    def items(self) -> Iterator[StoredItem]:
        """From the latest arrival."""
        arrivals = self.arrivals()
        while page := list(islice(arrivals, PAGE)):
            clauses = "WHERE arrival IN (SELECT value FROM json_each(?)) ORDER BY arrival DESC"
            yield from list(select_items(self._db, clauses, json.dumps(page)))

    def publishers(self, edges: Sequence[float]) -> list[Counter[str | None]]:
        """How many items each publisher has between each of these times and the next."""
        tallies = [Counter[str | None]() for _ in edges[1:]]
        for block in self._selector.blocks:
            mask = self.mask[block.first : block.first + SIZE]
            if 1 not in mask:
                continue
            first, last = (bisect_right(edges, block.times[at]) for at in (0, -1))
            for at in range(max(first - 1, 0), min(last, len(tallies))):
                if first == last:
                    bylines: Iterable[int] = compress(block.byline_at, mask)
                else:
                    chosen = filter(mask.__getitem__, block.between(edges[at], edges[at + 1]))
                    bylines = map(block.byline_at.__getitem__, chosen)
                for byline, items in Counter(bylines).items():
                    tallies[at][block.bylines[byline][0]] += items
        return tallies


class Selector:
    """For one state of the database. It remembers what it has looked up."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._masks: dict[tuple[Query, float, float], bytes] = {}  # no cycle may keep the blocks alive

    def items(
        self, query: Query, since: float | None = None, until: float | None = None
    ) -> Iterator[StoredItem]:
        """Streamed from the latest arrival."""
        if text := _index_alone(query, since, until):
            statement = f"""SELECT {ITEM_COLUMNS} FROM search CROSS JOIN items ON arrival = search.rowid
                            WHERE search MATCH ? ORDER BY search.rowid DESC"""
            return map(stored_item, self.db.execute(statement, [text]))
        return self.select(query, since, until).items()

    def count(self, query: Query, since: float | None = None, until: float | None = None) -> int:
        if text := _index_alone(query, since, until):
            return self.db.execute("SELECT count(*) FROM search WHERE search MATCH ?", [text]).fetchone()[0]
        return len(self.select(query, since, until))

    def select(self, query: Query, since: float | None = None, until: float | None = None) -> Selection:
        """Those reported from `since` and before `until`."""
        start, end = -inf if since is None else since, inf if until is None else until
        if (key := (query, start, end)) not in self._masks:
            self._masks[key] = self._found(query, self.reported(start, end)).mask
        return Selection(self, self._masks[key])

    def count_by_topic(self, query: Query, topics: Sequence[int]) -> Counter[int]:
        """How many items of each of these topics it finds."""
        statement = """SELECT json_group_array(arrival), json_group_array(topic) FROM items
                       WHERE topic IN (SELECT value FROM json_each(?))"""
        arrivals, its_topics = map(json.loads, self.db.execute(statement, [json.dumps(topics)]).fetchone())
        found = self._found(query, Selection(self, bytes(_marked(arrivals, self._size))))
        return Counter(compress(its_topics, map(found.mask.__getitem__, arrivals)))

    def reported(self, start: float, end: float) -> Selection:
        whole = b"\1" * SIZE
        places = (block.between(start, end) for block in self.blocks)
        return Selection(
            self, b"".join(whole if len(each) == SIZE else _marked(each, SIZE) for each in places)
        )

    @cached_property
    def blocks(self) -> list[Block]:
        return read_blocks(self.db)

    @cached_property
    def _size(self) -> int:
        return count_blocks(self.db) * SIZE

    def _found(self, query: Query, within: Selection) -> Selection:
        return within.masked(self._mask(query, within)) if within.span else within

    def _mask(self, query: Query, within: Selection) -> int:
        """It holds only `within` those items, and is negative after NOT."""
        if is_expressible(query):
            text, inverted = expression(query)
            statement = """SELECT json_group_array(rowid) FROM search
                           WHERE search MATCH ? AND rowid >= ? AND rowid < ?"""
            mask = self._listed(statement, text, within.span.start, within.span.stop)
            return ~mask if inverted else mask
        match query:
            case Not(part):
                return ~self._mask(part, within)
            case And() | Or() if _is_sooner_read(query, within):
                return self._read(query, within)
            case And() | Or():
                masks = (self._mask(part, within) for part in _batched(query))
                return reduce(and_ if isinstance(query, And) else or_, masks)
            case InSection(name):
                statement = """SELECT json_group_array(arrival) FROM topics CROSS JOIN items
                               ON topic = topics.id WHERE topics.section = ?"""
                return self._listed(statement, name)
            case InLanguage(code):
                return self._bylined(lambda _, language: language == code, within)
            case FromPublisher(phrase):
                names_it = cache(Finder([phrase]).words_in_texts)
                return self._bylined(lambda publisher, _: bool(names_it(publisher or "")), within)
        raise AssertionError(query)

    def _listed(self, statement: str, *parameters: object) -> int:
        """One JSON list is read several times as fast as a row for each arrival."""
        (listed,) = self.db.execute(statement, parameters).fetchone()
        return int.from_bytes(_marked(json.loads(listed), self._size), "little")

    def _bylined(self, is_wanted: Callable[[str | None, str | None], bool], within: Selection) -> int:
        def mask(block: Block) -> bytes:
            if within.mask.find(1, block.first, block.first + SIZE) < 0:
                return bytes(SIZE)
            wanted = bytes(is_wanted(*byline) for byline in block.bylines)
            if len(wanted) <= 256:  # twenty times as quick
                return bytes(block.byline_at)[sys.byteorder == "big" :: 2].translate(wanted.ljust(256))
            return bytes(map(wanted.__getitem__, block.byline_at))

        return int.from_bytes(b"".join(map(mask, self.blocks)), "little")

    def _read(self, query: Query, within: Selection) -> int:
        """As a watchlist would match them, in a time that does not grow with the query."""
        rows = self.db.execute(
            """SELECT arrival, items.title, summary, publisher, section FROM json_each(?)
               CROSS JOIN items ON arrival = value CROSS JOIN topics ON topics.id = topic""",
            [json.dumps(list(within.arrivals()))],
        )
        matches = _matcher(query).matches
        found = (
            arrival
            for arrival, title, summary, publisher, section in rows
            if matches(Item("", title, summary, 0, publisher=publisher), section)
        )
        return int.from_bytes(_marked(found, self._size), "little")


@lru_cache(maxsize=4)  # the mutes are asked for at every refresh of a screen
def _matcher(query: Query) -> QueryMatcher[int]:
    return QueryMatcher({0: query})


def _is_sooner_read(query: Query, within: Selection) -> bool:
    words = [each.text for each, _ in conditions(query) if isinstance(each, Phrase)]
    if len(words) <= MOST_PHRASES:
        return False
    tokens = sum(spelling.phrase.count(" ") + 1 for word in words for spelling in spellings(word))
    return len(within) * READING_AN_ITEM < tokens * (SEEKING_A_TOKEN + PASSING_AN_ITEM * len(within.span))


def _index_alone(query: Query, since: float | None, until: float | None) -> str | None:
    """The expression, if it says all. Then the first rows come at once, as search while typing needs."""
    if since is not None or until is not None or not is_expressible(query):
        return None
    text, inverted = expression(query)
    return None if inverted else text


def _batched(query: And | Or) -> Iterator[Query]:
    """Its parts, with the words gathered so that the index answers for many at once."""
    words: list[Query] = []
    for part in query.parts:
        if is_expressible(part):
            words.append(part)
        else:
            yield part
    for start in range(0, len(words), MOST_PHRASES):
        batch = type(query)(tuple(words[start : start + MOST_PHRASES]))
        yield from [batch] if is_expressible(batch) else batch.parts


def _marked(places: Iterable[int], size: int) -> bytearray:
    mask = bytearray(size)
    for place in places:
        mask[place] = 1
    return mask
