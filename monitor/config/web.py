"""The `web` section of the config."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval

SHORTEST_TOKEN = 16
_PUBLIC_URL = re.compile(
    r"https?://(?:[A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(?::\d{1,5})?(?:/[\w.~%/-]*)?", re.ASCII
)
_TOKEN = re.compile(f"[!-~]{{{SHORTEST_TOKEN},}}")


@dataclass(frozen=True)
class WebSettings:
    host: str = "127.0.0.1"
    port: Annotated[int, Interval(ge=0, le=65535)] = 8377
    public_url: str | None = None  # where readers reach the pages; it ends in a slash
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.public_url is not None:
            if not _PUBLIC_URL.fullmatch(self.public_url):
                raise ValueError(
                    "`public_url` is written like https://news.example.org, with no login or query"
                )
            object.__setattr__(self, "public_url", self.public_url.rstrip("/") + "/")
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise ValueError(f"a `token` has {SHORTEST_TOKEN} or more ASCII characters, and no spaces")


def topic_page(root: str, topic: int | None) -> str:
    """Its address, given that of the first page. That also stands in where there is no topic."""
    return root if topic is None else f"{root}topic/{topic}"
