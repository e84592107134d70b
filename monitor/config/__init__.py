"""The config. Its sections are plain dataclasses, so only a command that reads the file loads a validator."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from annotated_types import Ge

from monitor.alerts.settings import AlertSettings
from monitor.config.web import WebSettings
from monitor.feeds.settings import Feed, FetchSettings, check_proxy
from monitor.i18n.locales import check_language
from monitor.item import SectionName
from monitor.records.sections import Amount
from monitor.sections.preferences import Preference
from monitor.semantic.settings import SemanticSettings
from monitor.text.settings import TextSettings
from monitor.themes.settings import ThemeSettings
from monitor.topics.settings import TopicSettings


@dataclass(frozen=True)
class StorageSettings:
    retention_days: Annotated[float, Ge(1)] | None = None  # without it, nothing is deleted


@dataclass(frozen=True)
class Config:
    feeds: tuple[Feed, ...] = ()
    fetch: FetchSettings = field(default_factory=FetchSettings)
    text: TextSettings = field(default_factory=TextSettings)
    topics: TopicSettings = field(default_factory=TopicSettings)
    semantic: SemanticSettings = field(default_factory=SemanticSettings)
    alerts: AlertSettings = field(default_factory=AlertSettings)
    themes: ThemeSettings = field(default_factory=ThemeSettings)
    storage: StorageSettings = field(default_factory=StorageSettings)
    web: WebSettings = field(default_factory=WebSettings)
    sections: dict[SectionName, Amount] = field(default_factory=dict)
    publishers: dict[str, Amount] = field(default_factory=dict)
    language: str | None = None  # of the interface; the locale's, by default

    @property
    def preferences(self) -> set[Preference]:
        return {
            *(Preference("section", name, amount) for name, amount in self.sections.items()),
            *(Preference("publisher", name, amount) for name, amount in self.publishers.items()),
        }

    def __post_init__(self) -> None:
        check_language(self.language)
        for channel in self.alerts.channels:
            try:
                check_proxy(channel.proxy)
            except ValueError as error:
                raise ValueError(f"channel {channel.name!r}: {error}") from None
        numbered = tuple(replace(feed, number=number) for number, feed in enumerate(self.feeds, 1))
        object.__setattr__(self, "feeds", numbered)
