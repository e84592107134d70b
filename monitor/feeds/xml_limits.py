"""Refusing, before the slow parser sees it, XML that is too much work."""

import re
from collections import Counter
from contextlib import suppress
from xml.parsers import expat

from monitor.feeds.entry import FeedError
from monitor.text.sentences import Sentence

MAX_ENTRIES = 5000
MAX_TAGS = 500_000
MAX_DEPTH = 200
MAX_EXPANSION = 2**20  # bytes that declared entities may add

ENTRY_START = re.compile(rb"(?=<(?:item|entry)[\s>])")
_DECLARATION = re.compile(rb"""<!ENTITY\s+(?:%\s+)?([^\s"'<]+)\s+("[^"]*"|'[^']*')""")
_REFERENCE = re.compile(rb"[&%]([^\s&%;#]+);")


def check_entry_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise FeedError(Sentence("many_entries", entries=count, limit=MAX_ENTRIES))


def check_xml(body: bytes) -> None:
    check_entry_count(len(ENTRY_START.findall(body)))
    _check_tag_count(body)
    _check_expansion(body)
    _check_depth(body)


def _check_tag_count(body: bytes) -> None:
    outside_cdata = (piece.partition(b"<![CDATA[")[0] for piece in body.split(b"]]>"))
    if sum(piece.count(b"<") for piece in outside_cdata) > MAX_TAGS:
        raise FeedError(Sentence("many_tags", limit=MAX_TAGS))


def _check_expansion(body: bytes) -> None:
    root = re.search(rb"<\w", body)
    entities = dict(_DECLARATION.findall(body, 0, root.start() if root else len(body)))
    if not entities:
        return
    if any(name in entities for value in entities.values() for name in _REFERENCE.findall(value)):
        raise FeedError(Sentence("nested_entities"))
    uses = Counter(_REFERENCE.findall(body))
    if sum(len(value) * uses[name] for name, value in entities.items()) > MAX_EXPANSION:
        raise FeedError(Sentence("large_entities", limit=MAX_EXPANSION >> 20))


def _check_depth(body: bytes) -> None:
    depth = 0

    def enter(*_: object) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise FeedError(Sentence("deep_xml", limit=MAX_DEPTH))

    def leave(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate("iso-8859-1")  # only the tags matter, and every byte is valid in it
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    with suppress(expat.ExpatError):  # feedparser forgives what is ill-formed
        parser.Parse(body)
