from dataclasses import dataclass


@dataclass(frozen=True)
class AlertSettings:
    """The `alerts` section of the config."""
