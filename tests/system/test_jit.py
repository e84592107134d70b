import os
import subprocess
import sys
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import pytest

from monitor.system import jit
from monitor.system.by_reference import by_reference

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache")

IMPORT = """
import os, numba, sklearn  # which sets two variables of its own
before = dict(os.environ), numba.config.CACHE_DIR
import monitor.semantic.encoder, monitor.themes.methods, monitor.daemon.poller
assert before == (dict(os.environ), numba.config.CACHE_DIR)
"""
SUMS = """
from monitor.system import editions, jit

@jit.entry
def double(number):
    return 2 * number

@jit.kernel
def total(count):
    return sum([number for number in range(count)])

print(editions.is_compiled("sums"), double(21), total(5), *(len(f.stats.cache_hits) for f in (double, total)))
"""


def python(cache, *args):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    return subprocess.run(
        [sys.executable, *args], env=environment, capture_output=True, text=True, check=True
    )


@pytest.fixture
def script(tmp_path):
    (tmp_path / "sums").mkdir()
    (script := tmp_path / "sums" / "script.py").write_text(SUMS)
    return script


def test_importing_changes_no_setting_and_makes_no_folder(tmp_path):
    python(tmp_path / "cache", "-c", IMPORT)
    assert not (tmp_path / "cache").exists()


def test_the_second_start_loads_what_the_first_compiled(tmp_path, script):
    assert python(tmp_path / "cache", script).stdout == "False 42 10 0 0\n"
    assert python(tmp_path / "cache", script).stdout == "True 42 10 1 1\n"


def test_it_runs_without_a_cache_folder(script):
    done = python(script / "under-a-file", script)
    assert done.stdout == "False 42 10 0 0\n"
    assert done.stderr.startswith("Cannot make the cache folder") and done.stderr.count("\n") == 1


class Shelf(NamedTuple):
    books: np.ndarray
    grid: np.ndarray


@jit.inner
def _cell(shelf, row):
    return shelf.grid[row, shelf.grid.shape[1] - 1]


@jit.entry
def _count_pages(shelf):
    for row, book in enumerate(shelf.books):
        book.pages += _cell(shelf, row)


def test_compiled_code_and_python_share_arrays_by_reference():
    for rows, columns in (2, 3), (3, 1), (0, 0):
        books = np.ones(rows, [("lent", "?"), ("pages", "i8")])
        shelf = by_reference(Shelf(books, np.arange(rows * columns, dtype=np.int16).reshape(rows, columns)))
        _count_pages(deepcopy(shelf))
        _count_pages(shelf)
        assert shelf.books["pages"].tolist() == [columns * row for row in range(1, rows + 1)]


@jit.inner
def _first_cell(shelf):
    return shelf.grid[0, 0]


@jit.entry
def _last_book_and_first_cell(shelf):
    if shelf.grid.shape[1]:
        return shelf.books[-1] + _first_cell(shelf)
    return shelf.books[-1]


def test_code_for_an_array_without_columns_is_left_out():
    assert _last_book_and_first_cell(by_reference(Shelf(np.arange(3), np.ones((1, 0), int)))) == 2
    assert not _first_cell.signatures
    assert _last_book_and_first_cell(by_reference(Shelf(np.arange(3), np.ones((1, 1), int)))) == 3


@jit.inner
def _twice(number):
    return 2 * number


@jit.entry
def _sum_of_doubles(narrow):
    return _twice(1) + _twice(2) + _twice(narrow[0])


def test_an_inner_function_is_compiled_once_for_all_whole_numbers():
    assert _sum_of_doubles(np.array([2**31 - 1], np.int32)) == 2**32 + 4
    assert len(_twice.signatures) <= 1  # none, if its caller came from the cache
