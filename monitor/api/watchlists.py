"""The config's watchlists and mutes, to list and to edit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from monitor.alerts.settings import AlertSettings, Watchlist, WordRule
from monitor.api.channels import written_channels
from monitor.config.document import read_text, write_text
from monitor.config.editing import edited, written_list
from monitor.config.loading import config_from
from monitor.errors import MonitorError
from monitor.records.digest import WatchlistHits, WatchlistSummary
from monitor.text.search import listed_words

WATCHLISTS = "alerts", "watchlists"
MUTES = "alerts", "mutes"


class Draft(NamedTuple):
    """An edit that is known to load, and is not yet saved."""

    text: str
    settings: AlertSettings
    rule: WordRule  # that it adds or changes


class WordRules:
    def __init__(self, config_path: Path) -> None:
        self._path, self._text = config_path, read_text(config_path)
        self._settings = self._loaded(self._text)
        self._names = [watchlist.name for watchlist in self._settings.watchlists]

    @property
    def mutes(self) -> tuple[WordRule, ...]:
        return self._settings.mutes

    def watchlist(self, name: str) -> Watchlist:
        if name not in self._names:
            known = ", ".join(self._names) or "none"
            raise MonitorError(f"There is no watchlist {name!r}. The config has: {known}.")
        return self._settings.watchlists[self._names.index(name)]

    def has_channels(self) -> bool:
        return bool(written_channels(self._path))

    def summaries(self, hits: Sequence[WatchlistHits]) -> list[WatchlistSummary]:
        pushes = {each.name: [alert.push for alert in each.alerts] for each in hits}
        return [
            WatchlistSummary(each.name, str(each.parsed), _options(each), sum(told), told.count(False))
            for each in self._settings.watchlists
            for told in [pushes.get(each.name, [])]
        ]

    def with_watchlist(self, words: Sequence[str], name: str | None, **options: Any) -> Draft:
        """Under the name of a list that exists, the words join it. `options` are its other fields."""
        entry = _entry(any=listed_words(tuple(words)), **options)
        name = name or next(iter(entry.get("any", ())), None) or entry.get("query") or ""
        _check(Watchlist, entry | {"name": name})
        if name not in self._names:
            position, text = -1, edited(self._text, self._path, WATCHLISTS, add=[{"name": name} | entry])
        else:
            known = self._settings.watchlists[position := self._names.index(name)].any
            new = [word for word in entry.get("any", ()) if word not in known]
            if not (known and new) or len(entry) > 1:
                raise MonitorError(f"There is a watchlist {name!r}. Give it new words, or remove it first.")
            text = edited(self._text, self._path, [*WATCHLISTS, position, "any"], add=new)
        settings = self._loaded(text)
        return Draft(text, settings, settings.watchlists[position])

    def with_mute(self, words: Sequence[str], query: str) -> Draft:
        entry = _entry(any=listed_words(tuple(words)), query=query)
        if _check(WordRule, entry) in self.mutes:
            raise MonitorError("That is muted already.")
        settings = self._loaded(text := edited(self._text, self._path, MUTES, add=[entry]))
        return Draft(text, settings, settings.mutes[-1])

    def save(self, draft: Draft) -> None:
        self._write(draft.text)

    def remove_watchlist(self, name: str) -> None:
        self.watchlist(name)
        for channel in written_channels(self._path):
            if name in (channel.get("watchlists") or ()):
                raise MonitorError(f"The channel {channel.get('name')!r} takes {name!r}. Change that first.")
        self._write(edited(self._text, self._path, WATCHLISTS, remove=[self._names.index(name)]))

    def remove_mute(self, word: str) -> None:
        """A word of a mute's `any`, or a whole mute as `mutes` writes it."""
        for position, mute in enumerate(self.mutes):
            if word in (str(mute.parsed), mute.query) or mute.any == (word,):
                return self._write(edited(self._text, self._path, MUTES, remove=[position]))
            if word in mute.any:
                place, kept = (*MUTES, position, "any"), [each for each in mute.any if each != word]
                written = range(len(written_list(self._path, place)))
                return self._write(edited(self._text, self._path, place, add=kept, remove=written))
        raise MonitorError(f"{word!r} is not muted. `monitor mute` lists what is.")

    def _write(self, text: str) -> None:
        self._settings, self._text = self._loaded(text), text
        write_text(self._path, text)

    def _loaded(self, text: str) -> AlertSettings:
        """Without the channels, whose secrets need not be set for this."""
        return config_from(text, self._path, only=["alerts"], without=["channels"]).alerts


def _entry(**fields: Any) -> dict[str, Any]:
    """Only what was given."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items() if value}


def _check(kind: type[WordRule], entry: dict[str, Any]) -> WordRule:
    """So that a mistake is not blamed on a line of the config."""
    fields: dict[str, Any] = {key: tuple(each) if type(each) is list else each for key, each in entry.items()}
    try:
        return kind(**fields)
    except ValueError as error:
        raise MonitorError(f"Cannot add that: {str(error).rstrip('.')}.") from None


def _options(watchlist: Watchlist) -> str:
    options = {
        f"{watchlist.publishers} publishers": watchlist.publishers > 1,
        f"spike ×{watchlist.spike or 0:g}": watchlist.spike,
        "every hit": watchlist.every_hit,
    }
    return ", ".join(text for text, holds in options.items() if holds)
