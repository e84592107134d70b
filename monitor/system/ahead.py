"""Working ahead on another core. That pays for compiled code, which runs without the interpreter's lock."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def run_ahead(results: Iterator[T], lead: int) -> Iterator[T]:
    """The same results, of which a thread works out up to `lead` beforehand. None may be None."""
    with ThreadPoolExecutor(1, "ahead") as thread:
        begun = deque(thread.submit(next, results, None) for _ in range(lead))
        while (result := begun.popleft().result()) is not None:
            begun.append(thread.submit(next, results, None))
            yield result
