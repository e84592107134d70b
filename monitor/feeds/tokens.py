"""Keeping a feed's secrets out of what it brings, and out of an export.

A feed itself is shown without its path and query, so that needs no judgement. An article's link has to be
kept, though, and an export is useless without addresses, so these two ask what looks like a token.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from monitor.feeds.addresses import host_of, without_login
from monitor.feeds.entry import Entry, FeedError, WebPage
from monitor.feeds.sites import is_platform
from monitor.text.sentences import Sentence

SHORTEST = 4  # characters; anything shorter turns up in a name by chance
UNMISTAKABLE = 16  # characters; a shorter token may also be a word or an id that articles share

_SECRET_NAME = re.compile(r"key(?!word)|token|secret|pass|pwd|auth(?!or)|sig|code|session", re.IGNORECASE)
_SECRET_FOLDER = re.compile(r"private|secrets?|tokens?|keys?|auth", re.IGNORECASE)
_SEARCH_NAME = re.compile(r"q|query|keywords?|search|(channel|playlist)_id", re.IGNORECASE)  # of any value
_PUBLIC_NAME = re.compile(
    rf"{_SEARCH_NAME.pattern}|_?format|feed|type|output|alt|mode|view|m|a|s|p|page|tags?|cat|category|section"
    r"|lang|language|locale|edition|hl|gl|ceid|mkt|cc|setlang|limit|count|sort|utm_\w+",
    re.IGNORECASE,
)
_PIECE = re.compile(r"[A-Za-z\d]+")
_WORD = re.compile(r"[a-z]{1,24}|[A-Z]{1,10}|([a-z]*|[A-Z]{1,4})([A-Z][a-z]{2,})+[A-Z]{0,4}")
_NUMBERED = re.compile(  # 1001, s00001, rss2, election2024, 36kr
    r"\d{1,9}|[A-Za-z]\d{1,5}|[A-Za-z]{1,5}\d{1,2}|[A-Za-z][a-z]+20\d\d|\d{1,3}[a-z]{1,4}"
)
_UNSPEAKABLE = re.compile(r"[^aeiouy]{7}", re.IGNORECASE)
_EXTENSION = re.compile(r"\.(xml|rss|atom|rdf|json|php|html?)$")
_FEED_FILE = re.compile(r"rss|feeds?|atom|index|all")


class Tokens:
    """The parts of one feed's address that may be secrets. `variables` are values from the environment."""

    def __init__(self, url: str, variables: Iterable[str] = ()) -> None:
        parts = urlsplit(url)
        self._host, self._path = host_of(url), unquote(parts.path)
        steps = [_EXTENSION.sub("", step) for step in parts.path.split("/") if not step.startswith("@")]
        pairs = [pair.rpartition("=")[::2] for pair in parts.query.split("&") if pair]
        self._unusual_query = any(not _PUBLIC_NAME.fullmatch(name or value) for name, value in pairs)
        self._secret_pairs = {f"{name}={value}" for name, value in pairs if _SECRET_NAME.search(name)}
        self._declared = {value for name, value in pairs if value and _SECRET_NAME.search(name)}
        self._declared |= {
            step
            for folder, step in pairwise(steps)
            if step and _SECRET_FOLDER.fullmatch(folder) and not _FEED_FILE.fullmatch(step)
        }
        tail = f"{parts.path}?{parts.query}"
        self._declared |= {value for value in variables if value and "/" not in value and value in tail}
        values = [value for name, value in pairs if not _SEARCH_NAME.fullmatch(name)]
        self._all = self._declared | set(filter(_looks_random, steps + values))

    @property
    def possible(self) -> bool:
        """False only for an address of plain words, short numbers and well-known parameters."""
        return bool(self._all) or self._unusual_query

    def occur_in(self, text: str) -> bool:
        return any(token in text or unquote(token) in text for token in self._all if len(token) >= SHORTEST)

    def removed_from(self, entry: Entry) -> Entry:
        if not self._all:
            return entry
        link = entry.link and self.safe_link(entry.link)
        return replace(entry, title=self._masked(entry.title), summary=self._masked(entry.summary), link=link)

    def safe_link(self, link: str) -> str | None:
        """The link less any parameter that repeats a token, or None if the token is in its path."""
        host = host_of(link)
        # On a platform, what looks random is the account's public id.
        suspects = self._declared if is_platform(host) else self._all
        parts = urlsplit(without_login(link))
        tokens = [token for token in suspects if self._is_meant(token, host, unquote(parts.path))]
        if any(_has(parts.path, token) for token in tokens):
            return None
        pairs = parts.query.split("&")
        kept = [
            pair
            for pair in pairs
            if pair not in self._secret_pairs and not any(_has(pair, token) for token in tokens)
        ]
        return link if kept == pairs else parts._replace(query="&".join(kept)).geturl()

    def _is_meant(self, token: str, host: str, path: str) -> bool:
        """Whether a link that holds this token has it from the feed's address, and not by chance."""
        if self._is_unmistakable(token):
            return True
        before, found, _ = self._path.partition(unquote(token))
        return host == self._host and bool(found) and path.startswith(before + found)

    def _is_unmistakable(self, token: str) -> bool:
        return len(token) >= UNMISTAKABLE or (token in self._declared and _looks_random(token))

    def _masked(self, text: str) -> str:
        for token in sorted(self._all, key=len, reverse=True):
            if self._is_unmistakable(token):
                text = text.replace(token, "…")
        return text


def explained(error: FeedError, tokens: Tokens) -> FeedError:
    """Name the feed that a web page links to, if its address can hold no secret."""
    if not isinstance(error, WebPage) or not (url := error.feed_url):
        return error
    may_be_secret = Tokens(url).possible or tokens.occur_in(url) or url != without_login(url)
    link = Sentence("links_to_one") if may_be_secret else Sentence("links_to", url=url)
    return WebPage(Sentence("sentences", parts=(error.message, link)), url)


def _looks_random(text: str) -> bool:
    return any(
        not _NUMBERED.fullmatch(piece) and (not _WORD.fullmatch(piece) or _UNSPEAKABLE.search(piece))
        for piece in _PIECE.findall(unquote(text))
    )


def _has(text: str, token: str) -> bool:
    """Whether the token stands whole in a part of an address."""
    return bool(re.search(rf"(?<![A-Za-z\d]){re.escape(unquote(token))}(?![A-Za-z\d])", unquote(text)))
