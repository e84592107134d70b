"""`make catalogues`: brings the catalogues in line with the marked text. It needs the `test` extra."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from jinja2.ext import babel_extract

from monitor.i18n import catalogue_path
from monitor.i18n.locales import LANGUAGES, InterfaceLanguage

PACKAGE = Path(__file__).parents[1]
TRANSLATED = [language for language in LANGUAGES if language != "en"]
_MARKS: dict[str, Any] = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def marked_text() -> Catalog:
    found = Catalog()
    for file in sorted(PACKAGE.rglob("*")):
        is_template = (
            file.is_file() and "templates" in file.parent.parts and file.suffix not in (".js", ".css")
        )
        if file.suffix == ".py" or is_template:
            method: Any = babel_extract if is_template else _python_calls
            place = [(file.relative_to(PACKAGE).as_posix(), 0)]
            for _line, message, _notes, context in extract_from_file(
                method, file, _MARKS, options={"silent": "false"}
            ):
                found.add(message, locations=place, context=context)
    return found


def read_catalogue(language: InterfaceLanguage) -> Catalog:
    with catalogue_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(language: InterfaceLanguage, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard("python-format")  # Babel's guess from the %H of a time
    with catalogue_path(language).open("wb") as file:
        write_po(file, catalogue, width=110, sort_by_file=True, ignore_obsolete=True, include_lineno=False)


def _python_calls(
    file: IO[bytes], *_rest: object, **_options: object
) -> Iterator[tuple[int, str, tuple[object, ...], list[str]]]:
    """Babel's own reader does not look inside f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(file.read())):
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and node.func.id in (*_MARKS, "NP_")
        ):
            texts = tuple(each.value if isinstance(each, ast.Constant) else None for each in node.args)
            if node.func.id == "NP_":
                yield from ((node.lineno, "pgettext", (texts[0], text), []) for text in texts[1:])
            else:
                yield node.lineno, node.func.id, texts, []


def main() -> None:
    for language in TRANSLATED:
        catalogue = read_catalogue(language)
        catalogue.update(marked_text(), no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(language, catalogue)
        missing = sum(not any(each.string or "") for each in catalogue)
        print(f"{catalogue_path(language)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
