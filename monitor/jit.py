"""Compiling hot loops with numba, cached in the user's cache folder."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba

from monitor.paths import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def _kernel_cache() -> Path:
    # numba notices a change to an entry point's own file, but not to the files of what it calls.
    sources = sorted((Path(__file__).parent / "topics" / "kernel").glob("*.py"))
    digest = zlib.crc32(b"".join(source.read_bytes() for source in sources))
    return cache_folder() / f"kernels-{numba.__version__}-{digest:08x}"


CACHE = _kernel_cache()
numba.config.CACHE_DIR = str(CACHE)  # type: ignore[attr-defined]


def is_compiled() -> bool:
    return any(CACHE.glob("kernel_*/*.nbc"))


def inner(function: F) -> F:
    """A function that only compiled code calls. It allocates nothing, so it need count no references."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", **options)(function)


def entry(function: F) -> F:
    """A function that Python calls."""
    return numba.njit(cache=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)(function)


def kernel(function: F) -> F:
    """A function that stands alone, may allocate, and may sum in any order."""
    return numba.njit(cache=True, fastmath={"reassoc", "contract", "nsz"})(function)
