"""Which of our languages a locale asks for."""

import os
import re
from typing import Literal, get_args

InterfaceLanguage = Literal["en", "zh-Hans", "zh-Hant"]  # as HTML's `lang` takes them
LANGUAGES: tuple[InterfaceLanguage, ...] = get_args(InterfaceLanguage)

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def language_named(locale: str) -> InterfaceLanguage | None:
    """Takes zh_TW.UTF-8 as well as zh-Hant. A script outranks a region: zh-Hans-HK is Simplified."""
    language, *rest = re.split("[-_.@]", locale.strip().lower())
    if language in ("zh", "cmn", "yue"):
        is_traditional = "hans" not in rest and not _TRADITIONAL.isdisjoint(rest)
        return "zh-Hant" if is_traditional else "zh-Hans"
    return "en" if language in ("en", "c", "posix") else None


def chosen_language(*settings: str | None) -> InterfaceLanguage:
    """That of the first setting that is given, or else the locale's.

    As in gettext, the first variable that is set decides, and it may list several: `fr:zh_TW:en`.
    """
    wanted = next(filter(None, [*settings, *map(os.environ.get, _VARIABLES)]), "")
    return next(filter(None, map(language_named, wanted.split(":"))), "en")


def check_language(setting: str | None) -> None:
    if setting is not None and not language_named(setting):
        raise ValueError("`language` is en, zh-Hans (Simplified Chinese) or zh-Hant (Traditional Chinese)")
