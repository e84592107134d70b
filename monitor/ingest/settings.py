from dataclasses import dataclass


@dataclass(frozen=True)
class Feed:
    """One entry under `feeds` in the config."""

    url: str
    publisher: str | None = None
    timezone: str | None = None


@dataclass(frozen=True)
class FetchSettings:
    """The `fetch` section of the config."""

    every_minutes: float = 5
    proxy: str | None = None
