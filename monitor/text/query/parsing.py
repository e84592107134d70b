"""From what a user wrote to a tree. NOT binds tightest, then AND, which may be left out, then OR."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.item import SECTIONS
from monitor.text.matching.tokens import tokens
from monitor.text.query.tree import (
    NOTHING,
    FromPublisher,
    InLanguage,
    InSection,
    Phrase,
    Query,
    all_of,
    any_of,
    negated,
)
from monitor.text.search import QUERY_LIMIT

DEEPEST = 10  # parentheses inside one another
OPERATORS = ("AND", "OR", "NOT")
LANGUAGES = {"zh": "zh", "chinese": "zh", "中文": "zh", "en": "en", "english": "en", "英文": "en"}

_LETTER = r"[^\s，、；。()（）]"
_PIECE = re.compile(
    rf"""(?P<field>(?ai:title|source|publisher|section|lang))[:：](?={_LETTER}|[(（])
    | ["“「](?P<phrase>.*?)["”」]
    | (?P<sign>[()（）]|(?:AND|OR|NOT)(?:(?=["“「])|(?!{_LETTER})))
    | (?P<word>{_LETTER}+(?:(?<=\w)[(（]\w+[)）]{_LETTER}*)*)  # 401(k) is one word
    """,
    re.VERBOSE,
)


class QueryError(MonitorError, ValueError):
    """A ValueError too, so that the config names the place of a bad query."""


class _Piece(NamedTuple):
    kind: str  # "word", "field", an operator or a parenthesis
    text: str = ""


def parse_query(text: str, *, strict: bool = False) -> Query:
    """A stray parenthesis or operator is passed over, as while typing. With `strict` it is refused."""
    if len(text) > QUERY_LIMIT:
        raise QueryError(
            _("The query has {n:,} characters; the limit is {limit:,}.", n=len(text), limit=QUERY_LIMIT)
        )
    pieces = list(_pieces(" ".join(text.split())))
    query = _Parser(pieces, strict).whole()
    if query != NOTHING:
        return query
    if strict:
        raise QueryError(f"The query {text!r} has no words, so nothing can match it.")
    return all_of(Phrase(piece.kind) for piece in pieces if piece.kind in OPERATORS)  # OR is also Oregon


def as_query(query: str | Query) -> Query:
    return parse_query(query) if isinstance(query, str) else query


def rule_query(
    any: Iterable[str] = (), all: Iterable[str] = (), none: Iterable[str] = (), query: str = ""
) -> Query:
    """What a rule in the config means. Each entry of its lists is one phrase, and has no operators."""
    parts = [any_of(map(Phrase, any)), *map(Phrase, all), negated(any_of(map(Phrase, none)))]
    if query:
        parts.append(parse_query(query, strict=True))
    return all_of(part for part in parts if part not in (NOTHING, negated(NOTHING)))


def _pieces(text: str) -> Iterator[_Piece]:
    for found in _PIECE.finditer(text):
        if sign := found["sign"]:
            yield _Piece({"（": "(", "）": ")"}.get(sign, sign))
        elif field := found["field"]:
            yield _Piece("field", field.lower())
        else:
            yield _Piece("word", found["word"] or found["phrase"])


class _Parser:
    """Each method takes the field that its words stand under, and gives NOTHING where it finds no word."""

    def __init__(self, pieces: Iterable[_Piece], strict: bool) -> None:
        self._rest, self._strict, self._depth = deque(pieces), strict, 0

    def whole(self) -> Query:
        return self._alternatives("")

    def _alternatives(self, field: str) -> Query:
        parts = [self._sequence(field)]
        while self._take("OR"):
            parts.append(self._sequence(field))
        if len(parts) > 1 and NOTHING in parts:
            self._stray("an OR without a word on each side")
        return any_of(parts)

    def _sequence(self, field: str) -> Query:
        parts: list[Query] = []
        is_open = is_negated = False  # an operator awaits its word
        while self._rest and self._rest[0].kind != "OR" and not (self._depth and self._rest[0].kind == ")"):
            if self._take(")"):
                self._stray("a ) that closes nothing")
            elif self._take("AND"):
                if is_open or not parts:
                    self._stray("an AND without a word on each side")
                is_open = True
            elif self._take("NOT"):
                is_open, is_negated = True, not is_negated
            elif (part := self._operand(field)) != NOTHING:
                parts.append(negated(part) if is_negated else part)
                is_open = is_negated = False
        if is_open:
            self._stray("an AND or a NOT without a word after it")
        return all_of(parts)

    def _operand(self, field: str) -> Query:
        while self._rest and self._rest[0].kind == "field":
            field = self._rest.popleft().text
        if self._take("("):
            return self._group(field)
        if not self._rest:
            return NOTHING
        piece = self._rest.popleft()
        return _condition(field, piece.text if piece.kind == "word" else piece.kind)

    def _group(self, field: str) -> Query:
        self._depth += 1
        if self._depth > DEEPEST:
            raise QueryError(_("The query has parentheses over {n} deep; the limit is {n}.", n=DEEPEST))
        inner = self._alternatives(field)
        self._depth -= 1
        if not self._take(")"):
            self._stray("a ( that is never closed")
        return inner

    def _take(self, kind: str) -> bool:
        return bool(self._rest and self._rest[0].kind == kind and self._rest.popleft())

    def _stray(self, what: str) -> None:
        if self._strict:
            raise QueryError(f"The query has {what}. Put quotes around what is meant as text.")


def _condition(field: str, text: str) -> Query:
    if not tokens(text).strip():
        return NOTHING
    match field:
        case "source" | "publisher":
            return FromPublisher(text)
        case "section":
            if text.lower() not in SECTIONS:
                raise QueryError(
                    _(
                        "There is no section {text!r:.40}. They are {names}.",
                        text=text,
                        names=", ".join(SECTIONS),
                    )
                )
            return InSection(text.lower())
        case "lang":
            if text.lower() not in LANGUAGES:
                raise QueryError(_("There is no language {text!r:.40}. Use lang:zh or lang:en.", text=text))
            return InLanguage(LANGUAGES[text.lower()])
    return Phrase(text, title_only=field == "title")
