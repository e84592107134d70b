"""Large arrays whose memory goes back to the system with them.

The C library keeps freed blocks of up to 32 MB for itself. Arrays that are replaced by slightly larger ones,
as the sampler's are, would leave it holding twice their size.
"""

import mmap
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

LARGE = 2**18  # bytes


def empty_records(count: int, record: np.dtype) -> NDArray[np.void]:
    """All zero. Those that are never touched take no memory."""
    if count * record.itemsize < LARGE:
        return np.zeros(count, record)
    pages = mmap.mmap(-1, count * record.itemsize, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # as numpy asks, where the system has them: lookups are quicker
        pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, record)
