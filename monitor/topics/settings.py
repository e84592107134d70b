from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

Prior = Literal["dapyp", "pyp", "dpm"]


@dataclass(frozen=True)
class TopicSettings:
    """The `topics` section of the config."""

    prior: Prior = "dapyp"
    likelihood: Literal["news", "multinomial"] = "news"
    seed: Annotated[int, Interval(ge=0, le=2**32)] = 0
    # The live window: items beyond either bound keep their topic for good.
    window_days: Annotated[float, Interval(gt=0, le=365)] = 5
    window_items: Annotated[int, Interval(ge=10, le=500_000)] = 40_000
