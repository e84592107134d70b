import json
import os
from urllib.request import getproxies

import pytest
from click.testing import CliRunner

from monitor import Monitor
from monitor.store.database import open_database
from monitor.ui.cli import main
from tests.newsroom import Newsroom
from tests.servers import Server

os.environ["LANGUAGE"] = "en"  # it outranks the locale, for fixtures of any scope and for child processes


@pytest.fixture(autouse=True)
def away_from_the_users_files(tmp_path, monkeypatch):
    monkeypatch.setenv("MONITOR_DB", str(tmp_path / "monitor.db"))
    monkeypatch.setenv("MONITOR_CONFIG", str(tmp_path / "feeds.yaml"))
    monkeypatch.setenv("COLUMNS", "160")
    for name in getproxies():
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def db_path(tmp_path):
    return tmp_path / "monitor.db"


@pytest.fixture
def db(db_path):
    with open_database(db_path, create=True) as database:
        yield database


@pytest.fixture
def cli():
    return lambda *args: CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def news(db):
    return Newsroom(db)


@pytest.fixture
def rows(cli):
    """Runs a command for its JSON Lines."""
    return lambda *args: [json.loads(line) for line in cli(*args, "--format", "jsonl").stdout.splitlines()]


@pytest.fixture
def monitor(db, db_path):
    with Monitor(db_path) as opened:
        yield opened
