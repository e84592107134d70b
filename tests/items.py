"""Items for tests. All sample text in the tests is model-written."""

from itertools import count

from monitor.item import Item

START = 1_736_128_800.0  # 2025-01-06 02:00 UTC
_numbers = count(1)


def item(title, publisher=None, seen=START, *, summary="", id=None, **fields):
    return Item(id or f"item-{next(_numbers)}", title, summary, seen, publisher=publisher, **fields)
