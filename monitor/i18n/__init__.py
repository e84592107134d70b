"""The language of the interface, and marking text for the gettext catalogues beside this file.

    _("First: {publisher}", publisher=name)
    ngettext("{n:,} item", "{n:,} items", count)

Text is English except inside `speaking`, which holds for one thread or task and for the tasks that it starts.
So what is logged, stored or printed as data needs no care, and two channels can differ.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from monitor.i18n.locales import InterfaceLanguage

_language: ContextVar[InterfaceLanguage] = ContextVar("language", default="en")


@contextmanager
def speaking(language: InterfaceLanguage) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> InterfaceLanguage:
    return _language.get()


def _(message: str, /, **values: object) -> str:
    return _filled(_translation(None, message) or message, values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English words that have several meanings."""
    return _filled(_translation(context, message) or message, values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    return plural_form(singular, plural, n).format(n=n, **values)


def plural_form(singular: str, plural: str, n: int) -> str:
    return _translation(None, singular) or (singular if n == 1 else plural)


def N_(message: str) -> str:
    """Marks a constant, which `_` translates where it is shown."""
    return message


def NP_(context: str, *messages: str) -> tuple[str, ...]:
    """Marks several for `pgettext`."""
    return messages


def catalogue_path(language: InterfaceLanguage) -> Path:
    return Path(__file__).with_name(f"{language}.po")


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format_map(values) if values else text


def _translation(context: str | None, message: str) -> str | None:
    language = _language.get()
    return None if language == "en" else _catalogue(language).get((context, message))


@cache
def _catalogue(language: InterfaceLanguage) -> dict[tuple[str | None, str], str]:
    """Read from its source, so that no compiled copy can be stale. Chinese has one plural form."""
    import polib

    entries = polib.pofile(str(catalogue_path(language)), encoding="utf-8").translated_entries()
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural[0] for entry in entries}
