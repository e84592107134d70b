from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge


@dataclass(frozen=True)
class StorageSettings:
    """The `storage` section of the config."""

    retention_days: Annotated[float, Ge(1)] | None = None  # without it, nothing is deleted
