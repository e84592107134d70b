"""A compiled hash table with linear probing, over records with a `key`. Key 0 is an empty row."""

import numpy as np
from numpy.typing import NDArray

from monitor.system.jit import inner
from monitor.system.pages import empty_records

Table = NDArray[np.void]
Bytes = NDArray[np.uint8]  # a text in UTF-8; compiled code can slice this, unlike `bytes`

EMPTY_TEXT = -0x340D631B7BDDDCDB  # its key


def empty_table(entries: int, record: np.dtype) -> Table:
    """With room for that many, and enough to spare that searches stay short."""
    return empty_records(int(1.4 * entries) + 1, record)


@inner
def extended(key: int, byte: int) -> int:
    """The key of a text that is one byte longer, by FNV-1a."""
    return (key ^ byte) * 0x100000001B3


@inner
def _home(table: Table, key: int) -> int:
    return (((key * 0x2545F4914F6CDD1D) >> 32) & 0xFFFFFFFF) * len(table) >> 32


@inner
def _after(table: Table, row: int) -> int:
    return row + 1 if row + 1 < len(table) else 0


@inner
def find(table: Table, key: int) -> int:
    """The row that holds the key, or else the empty row where it belongs."""
    row = _home(table, key)
    while table[row].key != key and table[row].key != 0:
        row = _after(table, row)
    return row


@inner
def delete(table: Table, hole: int) -> int:
    """Remove a row's key, shifting back those that had probed past it. Returns the row that is now empty."""
    row = _after(table, hole)
    while table[row].key != 0:
        home = _home(table, table[row].key)
        if home <= hole < row or hole < row < home or row < home <= hole:  # the rows go round
            table[hole] = table[row]
            hole = row
        row = _after(table, row)
    table[hole].key = 0
    return hole
