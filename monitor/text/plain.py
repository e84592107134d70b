"""Reducing outside text to plain text on one line."""

import html
import re

# Controls, direction overrides, zero-width spaces and lone surrogates: none may reach a screen or SQLite.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_BLOCK_TAG = re.compile(r"(?=</?(?:p|br|div|li|h[1-6]|t[dhr]|blockquote|figcaption)\b)", re.IGNORECASE)
LAYOUT_TAGS = "a|b|i|u|p|br|hr|em|strong|span|div|font|img|li|ul|ol|td|h[1-6]|table|center|blockquote|figure"
_MARKUP = re.compile(rf"(?i)<(?:/[a-z]|[!?]|[a-z][\w:-]*+(?:\s+[\w:-]+\s*=|\s*/>)|(?:{LAYOUT_TAGS})[\s>])")


def one_line(text: str) -> str:
    if not text.isprintable():
        return " ".join(_UNPRINTABLE.sub("", text).split())
    return " ".join(text.split()) if "  " in text else text.strip()  # no other white space is printable


def plain_text(markup: str) -> str:
    """The text that a browser would show."""
    if "<" not in markup:
        return one_line(html.unescape(markup))
    from selectolax.lexbor import LexborHTMLParser  # the daemon leaves markup to its children

    page = LexborHTMLParser(_BLOCK_TAG.sub(" ", one_line(markup)))
    page.strip_tags(["script", "style"])
    return one_line(page.text())


def holds_markup(text: str) -> bool:
    """A name in angle brackets, such as `<dialog>` or `<Parasite>`, is not enough."""
    return "<" in text and bool(_MARKUP.search(text))


def readable_text(text: str) -> str:
    """The text of what may or may not be HTML."""
    return plain_text(text) if holds_markup(text) else one_line(html.unescape(text))
