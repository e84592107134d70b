"""Where files live when the user names none."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from platformdirs import PlatformDirs

APP = "monitor"
CONFIG_NAME = "feeds.yaml"


def _folders() -> "PlatformDirs":
    from platformdirs import PlatformDirs  # slow to import, and not always needed

    return PlatformDirs(APP)


def default_config() -> Path:
    here = Path(CONFIG_NAME)
    return here if here.exists() else _folders().user_config_path / CONFIG_NAME


def default_database() -> Path:
    return _folders().user_data_path / "monitor.db"


def cache_path() -> Path:
    return _folders().user_cache_path


def cache_folder() -> Path:
    """`cache_path`, made if it can be. Without it the program only starts more slowly."""
    path = cache_path()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        _warn_once(f"Cannot make the cache folder {path}: {error.strerror}. Every start will be slow.")
    return path


@cache
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger(__name__).warning(message)
