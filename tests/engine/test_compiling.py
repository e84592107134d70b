import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import monitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache")

START = """
from pathlib import Path

from numba.core import event

from monitor.config import Config
from monitor.engine.compiling import compile_kernels
from monitor.engine.pipeline import Pipeline
from monitor.item import Item
from monitor.store.database import open_database

compile_kernels(print)
compile_kernels(print)
titles = ["Crane collapses at Keelung harbour", "基隆港起重機倒塌", "Rates rise again"] * 20
with event.install_recorder("numba:run_pass") as passes, open_database(Path(":memory:"), create=True) as db:
    for at, title in enumerate(titles):
        pipeline = Pipeline(db, Config()) if at % 30 == 0 else pipeline
        with pipeline.transaction():
            pipeline.add([Item(str(at), f"{title} {at}", "", 60.0 * at, publisher=str(at))])
print({each.data["qualname"] for _, each in passes.buffer})
"""


def test_the_children_compile_once_and_leave_nothing_to_their_parent(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", START], env=environment, text=True)
    note, compiled = said.splitlines()
    assert note.startswith("First start") and compiled == "set()"

    sources = "".join(
        path.read_text(encoding="utf-8") for path in Path(monitor.__file__).parent.rglob("*.py")
    )
    entries = re.findall(r"@entry\ndef (\w+)", sources)
    assert [name for name in entries if not any(tmp_path.rglob(f"*.{name}-*.nbc"))] == ["sweep"]  # for files
