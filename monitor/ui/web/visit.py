"""A request and its answer, as plain values that can cross to a reader's thread and be kept there."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from monitor.errors import DatabaseTrouble, MonitorError
from monitor.i18n import _
from monitor.i18n.locales import InterfaceLanguage

T = TypeVar("T")

HTML, JSON, ATOM, TEXT = "text/html", "application/json", "application/atom+xml", "text/plain"


class Refusal(MonitorError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class WebReply(NamedTuple):
    body: str = ""
    content_type: str = HTML
    status: int = 200
    location: str | None = None


@dataclass(frozen=True)
class Visit:
    """All that an answer may depend on, besides the database."""

    path: str  # without its first slash, and still quoted
    values: tuple[tuple[str, str], ...]  # those in the path, then the query's or the form's
    language: InterfaceLanguage
    zone: ZoneInfo | None
    home: str  # the first page's whole address
    watchlists: tuple[str, ...]
    has_token: bool

    @property
    def root(self) -> str:
        """The way to the first page. Links are relative, so a proxy may serve the site under any path."""
        return "../" * self.path.count("/") or "./"

    def all(self, name: str) -> list[str]:
        return [text for key, value in self.values if key == name and (text := value.strip())]

    def text(self, name: str, default: str = "") -> str:
        return next(iter(self.all(name)), default)

    def number(self, name: str, default: int = 0, *, least: int = 0, most: int = 10**18) -> int:
        text = self.text(name, str(default))
        if not (re.fullmatch("[0-9]{1,19}", text) and least <= int(text) <= most):
            message = _(
                "`{name}` is a whole number from {least} to {most:,}.", name=name, least=least, most=most
            )
            raise Refusal(400, message)
        return int(text)

    def address(self, **changes: object) -> str:
        """This page's, from the root, with some of its query changed."""
        kept = [(key, value) for key, value in self.values if key not in {"id", "done", *changes}]
        query = urlencode([*kept, *((key, value) for key, value in changes.items() if value is not None)])
        return f"{self.path}?{query}" if query else self.path

    def redirect(self, address: str, status: int = 302) -> WebReply:
        return WebReply(status=status, location=self.root + address)

    def looked_up(self, find: Callable[[int], T]) -> T:
        """The topic or story that the path names."""
        id = self.number("id")
        try:
            return find(id)
        except DatabaseTrouble:
            raise
        except MonitorError:
            raise Refusal(404, _("Nothing has the id {id}. It may have been deleted since.", id=id)) from None
