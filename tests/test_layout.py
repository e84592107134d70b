"""What the import contracts in pyproject.toml cannot check."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "monitor"
HEAVY = {"aiohttp", "jieba", "numba", "pydantic", "sklearn"}


def run(code, *args):
    return subprocess.check_output([sys.executable, "-c", code, *args], text=True)


def type_names(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and not isinstance(node.value, ast.Call):
            yield from (target.id for target in node.targets if isinstance(target, ast.Name))


def test_no_type_name_stands_for_two_things():
    homes = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        for name in type_names(file.read_text(encoding="utf-8")):
            if re.match("[A-Z][a-z]", name):
                homes[name].append(str(file.relative_to(PACKAGE)))
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_importing_the_package_loads_none_of_it():
    loaded = run("import sys, monitor; print(*sys.modules)").split()
    assert [name for name in loaded if name.startswith("monitor.") or name in HEAVY] == []


def test_importing_the_public_names_changes_no_global_setting():
    code = """
import csv, gc, logging, os, signal, sys, warnings
import numba, ruamel.yaml, sklearn.cluster, sklearn.feature_extraction.text  # what these change is their own

def settings():
    return repr([
        dict(os.environ), warnings.filters, logging.root.handlers, logging.root.level, gc.get_threshold(),
        csv.field_size_limit(), signal.getsignal(signal.SIGINT), numba.config.CACHE_DIR, sys.path,
    ])

before = settings()
from monitor import *
print(settings() == before)"""
    assert run(code) == "True\n"


@pytest.mark.parametrize(
    "command",
    ["topics", "topic 1", "search ferry", "alerts", "alerts review", "why 1", "themes", "export items",
     "report", "dashboard --once"],
)  # fmt: skip
def test_commands_that_only_read_load_nothing_heavy(news, command):
    news.topic("Ferry aground", 3, alert="rising")
    code = """
import sys
from monitor.ui.cli import main
main(sys.argv[1:], standalone_mode=False)
print("\\nloaded", *sys.modules)"""
    assert not HEAVY & set(run(code, *command.split()).rpartition("\nloaded")[2].split())


@pytest.mark.parametrize("module", ["dashboard.app", "web.server"])
def test_the_screens_and_pages_do_without_numpy(module):
    assert run(f"import sys, monitor.ui.{module}; print('numpy' in sys.modules)") == "False\n"


@pytest.mark.parametrize("command", ["search", "trend"])
def test_a_query_does_without_numpy_and_leaves_it_importable(news, command):
    code = """
import sys
from monitor.ui.cli import main
main([sys.argv[1], "ferry"], standalone_mode=False)
assert "numpy" not in sys.modules
import numpy
print("fine")"""
    assert run(code, command).endswith("fine\n")
