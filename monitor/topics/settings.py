from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class TopicSettings:
    """The `topics` section of the config."""

    prior: Literal["dapyp", "pyp", "dpm"] = "dapyp"
    seed: int = 0
