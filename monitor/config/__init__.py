"""The config. Its sections are plain dataclasses, so only a command that reads the file loads a validator."""

from dataclasses import dataclass, field

from monitor.alerts.settings import AlertSettings
from monitor.ingest.settings import Feed, FetchSettings
from monitor.semantic.settings import SemanticSettings
from monitor.store.settings import StorageSettings
from monitor.text.settings import TextSettings
from monitor.themes.settings import ThemeSettings
from monitor.topics.settings import TopicSettings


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
