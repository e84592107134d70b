"""Reducing outside text to plain text on one line."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

# Controls, direction overrides, zero-width spaces and lone surrogates: none may reach a screen or SQLite.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_BLOCK_TAG = re.compile(r"(?=</?(?:p|br|div|li|h[1-6]|t[dhr]|blockquote|figcaption)\b)", re.IGNORECASE)


def one_line(text: str) -> str:
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return " ".join(text.split())


def plain_text(markup: str) -> str:
    """The text that a browser would show."""
    if "<" not in markup:
        return one_line(html.unescape(markup))
    page = LexborHTMLParser(_BLOCK_TAG.sub(" ", one_line(markup)))
    page.strip_tags(["script", "style"])
    return one_line(page.text())
