"""Giving memory back to the system.

The C library keeps freed blocks of up to 32 MB for itself. Arrays that are replaced by slightly larger ones,
as the sampler's are, would leave it holding twice their size.
"""

import ctypes
import mmap
import sys
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

LARGE = 2**18  # bytes


def give_back() -> None:
    """What the C library holds free between the blocks in use. Only GNU's needs telling."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))


def empty_records(count: int, record: np.dtype, *, mostly_unused: bool = False) -> NDArray[np.void]:
    """All zero. Those that are never touched take no memory, and the others' goes back with the array."""
    if count * record.itemsize < LARGE:
        return np.zeros(count, record)
    pages = mmap.mmap(-1, count * record.itemsize, access=mmap.ACCESS_COPY)
    if not mostly_unused:  # as numpy asks, where the system has them: lookups are quicker
        with suppress(AttributeError, OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, record)
