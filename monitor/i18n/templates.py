"""Marked text in Jinja templates: `{{ _("First: {publisher}", publisher=name) }}`, as in Python."""

from jinja2 import Environment
from markupsafe import escape

from monitor import i18n


def install_translations(environment: Environment) -> None:
    """One environment serves every language. `language()` is for `<html lang>`."""

    def filled(text: str, values: dict[str, object]) -> str:
        if environment.autoescape:  # a value that is markup stays so, and all else is escaped
            text = escape(text)
        return text.format(**values) if values else text

    def gettext(message: str, /, **values: object) -> str:
        return filled(i18n._(message), values)

    def pgettext(context: str, message: str, /, **values: object) -> str:
        return filled(i18n.pgettext(context, message), values)

    def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
        return filled(i18n.plural_form(singular, plural, n), values | {"n": n})

    environment.globals.update(
        _=gettext, pgettext=pgettext, ngettext=ngettext, language=i18n.current_language
    )
