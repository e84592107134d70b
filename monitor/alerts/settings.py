"""The `alerts` section of the config."""

import re
from dataclasses import dataclass, field
from datetime import time
from functools import cached_property
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from annotated_types import Ge, Gt, MinLen

from monitor.i18n.locales import check_language
from monitor.text.matching.tokens import tokens
from monitor.text.query.parsing import rule_query
from monitor.text.query.tree import Query, in_titles
from monitor.text.search import listed_words

PushKind = Literal["rising", "watch", "escalation", "follow", "backlog", "digest", "health"]
Words = tuple[str, ...]
_TIME = r"([01]?\d|2[0-3]):([0-5]\d)"
_HOURS = re.compile(f"{_TIME} *- *{_TIME}")
HELD_HITS_AT = "08:00", "18:00"  # without `digest_at`
NEWS_KINDS = "rising", "escalation"  # the pushes that a channel's `query` chooses among


@dataclass(frozen=True)
class WordRule:
    """Matches an item that has one of `any`, each of `all` and none of `none`, and fits `query`."""

    any: Words = ()
    all: Words = ()
    none: Words = ()
    query: str = ""

    def __post_init__(self) -> None:
        if not all(word.strip() for word in self.any + self.all + self.none):
            raise ValueError("one of its words is empty")
        for name in "any", "all", "none":
            object.__setattr__(self, name, listed_words(getattr(self, name)))
        if not self.any and not self.all and not self.query.strip():
            raise ValueError("give it some words under `any` or `all`, or a `query`")
        if bare := next((word for word in self.words if not tokens(word).strip()), None):
            raise ValueError(f"{bare!r} is only punctuation, so nothing can match it")
        _ = self.parsed  # which refuses a bad query

    @cached_property
    def parsed(self) -> Query:
        return rule_query(self.any, self.all, self.none, self.query)

    @property
    def words(self) -> Words:
        return self.any + self.all + self.none


@dataclass(frozen=True, kw_only=True)
class Watchlist(WordRule):
    name: Annotated[str, MinLen(1)]
    headlines: bool = False  # its words count only there
    publishers: Annotated[int, Ge(1)] = 1  # that must have a matching item in a topic
    spike: Annotated[float, Gt(1)] | None = None  # it alerts only at so many times its usual pace
    every_hit: bool = False  # is pushed at once, however busy its words are

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.spike and (self.every_hit or self.publishers > 1):
            raise ValueError("`spike` goes with neither `every_hit` nor `publishers`")

    @cached_property
    def parsed(self) -> Query:
        query = rule_query(self.any, self.all, self.none, self.query)
        return in_titles(query) if self.headlines else query


@dataclass(frozen=True)
class Channel:
    """Where pushes go. Without `kinds`, `watchlists` or `query`, it takes them all."""

    name: Annotated[str, MinLen(1)]
    apprise: str | None = field(default=None, repr=False)
    webhook: str | None = field(default=None, repr=False)
    kinds: tuple[PushKind, ...] = ()
    watchlists: tuple[str, ...] = ()
    query: str = ""
    ignore_quiet_hours: bool = False
    timeout_seconds: Annotated[float, Gt(0)] = 10
    proxy: str | None = field(default=None, repr=False)  # in place of `fetch.proxy`
    fold: bool = True  # a long queue goes as one message
    language: str | None = None  # in place of the config's

    def __post_init__(self) -> None:
        if bool(self.apprise) == bool(self.webhook):
            raise ValueError("give it one address, under either `apprise` or `webhook`")
        if self.webhook and not re.match(r"https?://[^/\s]", self.webhook):
            raise ValueError("a `webhook` starts with http:// or https://; other services go under `apprise`")
        rule_query(query=self.query)
        check_language(self.language)

    def takes(self, kind: str, watchlist: str | None = None) -> bool:
        """A summary or a digest that holds a list's hits goes wherever those would have gone, too."""
        if kind in ("backlog", "digest") and watchlist and self.takes("watch", watchlist):
            return True
        if kind == "watch" and self.watchlists:
            return watchlist in self.watchlists
        unless_listed = NEWS_KINDS if self.query else () if self.watchlists else get_args(PushKind)
        return kind in (self.kinds or unless_listed)


@dataclass(frozen=True)
class AlertSettings:
    daily_budget: Annotated[int, Ge(0)] = 10
    escalate_factor: Annotated[float, Gt(1)] | None = 5
    watchlists: tuple[Watchlist, ...] = ()
    mutes: tuple[WordRule, ...] = ()
    channels: tuple[Channel, ...] = ()
    digest_at: tuple[str, ...] = ()
    quiet_hours: str | None = None
    timezone: str | None = None  # the machine's own, by default

    def __post_init__(self) -> None:
        watched = [watchlist.name for watchlist in self.watchlists]
        for noun, names in ("watchlists", watched), ("channels", [channel.name for channel in self.channels]):
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(f"two {noun} are named {twice!r}")
        for channel in self.channels:
            if unknown := set(channel.watchlists) - set(watched):
                raise ValueError(f"channel {channel.name!r} names {min(unknown)!r}, which is not a watchlist")
        self.quiet_minutes()
        self.digest_times()
        try:
            self.zone()
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"timezone {self.timezone!r} is unknown; use a name like Asia/Taipei") from None

    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    def digest_times(self) -> list[time]:
        if wrong := [text for text in self.digest_at if not re.fullmatch(_TIME, text)]:
            raise ValueError(f"digest_at is written like [08:00, 18:00], not {wrong[0]!r}")
        return [time.fromisoformat(text.zfill(5)) for text in self.digest_at or HELD_HITS_AT]

    def quiet_minutes(self) -> tuple[int, int]:
        """The minutes of the day at which quiet begins and ends; equal if it never does."""
        if self.quiet_hours is None:
            return 0, 0
        if not (match := _HOURS.fullmatch(self.quiet_hours)):
            raise ValueError(f"quiet_hours is written like 23:00-07:00, not {self.quiet_hours!r}")
        return int(match[1]) * 60 + int(match[2]), int(match[3]) * 60 + int(match[4])
