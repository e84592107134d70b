"""A parsed query. `str` of one is text that parses to the same meaning."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_BARE = re.compile(r"(?!(?:AND|OR|NOT)$)[\w.&+#%'-]+")


def _written(text: str) -> str:
    return text if _BARE.fullmatch(text) else '"' + re.sub('["”」]', " ", text) + '"'


@dataclass(frozen=True, slots=True)
class Phrase:
    """A word, or several in a row."""

    text: str
    title_only: bool = False

    def __str__(self) -> str:
        return "title:" * self.title_only + _written(self.text)


@dataclass(frozen=True, slots=True)
class FromPublisher:
    phrase: str  # that the publisher's name holds

    def __str__(self) -> str:
        return f"source:{_written(self.phrase)}"


@dataclass(frozen=True, slots=True)
class InSection:
    name: str

    def __str__(self) -> str:
        return f"section:{self.name}"


@dataclass(frozen=True, slots=True)
class InLanguage:
    code: str

    def __str__(self) -> str:
        return f"lang:{self.code}"


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"

    def __str__(self) -> str:
        return f"NOT ({self.part})" if isinstance(self.part, And | Or) else f"NOT {self.part}"


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Query", ...]

    def __str__(self) -> str:
        return " ".join(f"({part})" if isinstance(part, Or) else str(part) for part in self.parts)


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Query", ...]

    def __str__(self) -> str:
        return " OR ".join(map(str, self.parts))


Condition = Phrase | FromPublisher | InSection | InLanguage
Query = Condition | Not | And | Or

NOTHING = Or(())  # what a query without words finds


def all_of(parts: Iterable[Query]) -> Query:
    return _joined(And, parts)


def any_of(parts: Iterable[Query]) -> Query:
    return _joined(Or, parts)


def _joined(kind: type[And] | type[Or], parts: Iterable[Query]) -> Query:
    flat = dict.fromkeys(each for part in parts for each in (part.parts if type(part) is kind else [part]))
    return kind(tuple(flat)) if len(flat) > 1 else next(iter(flat), NOTHING)


def negated(query: Query) -> Query:
    return query.part if isinstance(query, Not) else Not(query)


def conditions(query: Query, wanted: bool = True) -> Iterator[tuple[Condition, bool]]:
    """Each in the order written, and whether it is wanted, as opposed to ruled out."""
    match query:
        case Not(part):
            yield from conditions(part, not wanted)
        case And(parts) | Or(parts):
            for part in parts:
                yield from conditions(part, wanted)
        case _:
            yield query, wanted


def wanted_phrases(query: Query) -> list[str]:
    return [each.text for each, is_wanted in conditions(query) if is_wanted and isinstance(each, Phrase)]


def names_a_section(query: Query) -> bool:
    return any(isinstance(each, InSection) for each, _ in conditions(query))


def in_titles(query: Query, wanted: bool = True) -> Query:
    """The wanted words must be in the title. One that is ruled out still counts in the summary."""
    match query:
        case Phrase(text) if wanted:
            return Phrase(text, title_only=True)
        case Not(part):
            return Not(in_titles(part, not wanted))
        case And(parts) | Or(parts):
            return type(query)(tuple(in_titles(part, wanted) for part in parts))
    return query
