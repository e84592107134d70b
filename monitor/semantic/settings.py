from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen


@dataclass(frozen=True)
class SemanticSettings:
    """The `semantic` section of the config."""

    enabled: bool = False
    # A sentence-transformers model: its name on Hugging Face, or a local folder. Or none, for the default.
    model: Annotated[str, MinLen(1)] | None = None
