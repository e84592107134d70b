from dataclasses import dataclass


@dataclass(frozen=True)
class ThemeSettings:
    """The `themes` section of the config."""
