"""Where compiled code is cached. This loads no compiler, so a first start is recognised at once."""

import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from monitor.system.paths import cache_folder

_PACKAGE = Path(__file__).parents[1]
_SOURCES = ("system/*", "topics/kernel/*", "topics/vectors", "stories/profiles", "text/lexicon")


def is_compiled(package: str) -> bool:
    return any((cache_folder() / edition()).glob(f"{package}/*.nbc"))


@cache
def edition() -> str:
    """The name of this code's folder in the cache."""
    # numba notices a change to an entry point's own file, but not to the files of what it calls.
    sources = sorted(path for pattern in _SOURCES for path in _PACKAGE.glob(f"{pattern}.py"))
    digest = zlib.crc32(b"".join([bytes(_PACKAGE), *(source.read_bytes() for source in sources)]))
    return f"kernels-{version('numba')}-{digest:08x}"
