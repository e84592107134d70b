"""The language of a command that has no other use for the config."""

import re
from pathlib import Path

from monitor.i18n.locales import InterfaceLanguage, chosen_language, language_named

_KEY = re.compile(r"""^["']?language\b|\A\s*\{""", re.MULTILINE)
_PLAIN_SETTING = re.compile(r"""^language: +["']?([\w.-]+)["']? *(?:#|$)""", re.MULTILINE)


def interface_language(config_path: Path) -> InterfaceLanguage:
    """The config's, or else the locale's. The usual spelling is read without the slow YAML parser."""
    try:
        text = config_path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:  # reading needs no config
        text = ""
    if (plain := _PLAIN_SETTING.search(text)) and (language := language_named(plain[1])):
        return language
    if "language" not in text or not _KEY.search(text):
        return chosen_language()
    from monitor.config.loading import load_config

    return chosen_language(load_config(config_path, only=["language"]).language)
