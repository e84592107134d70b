import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from queue import SimpleQueue

import pytest

from monitor.ui.web import server as web_server
from monitor.ui.web.site import Site
from tests.ui.web.client import TOKEN, Client


@contextmanager
def started(*args):
    """The command in a process of its own, which must stop cleanly and free its port."""
    command = [sys.executable, "-m", "monitor", *args, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r" at (http://\S+/)", line) for line in process.stderr)
            yield (web := Client(next(filter(None, addresses))[1]))
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0
    with pytest.raises(ConnectionRefusedError):
        web.get("/")


def test_serve_needs_no_config(harbour, rows):
    with started("serve") as web:
        assert web.get("/api/topics").json == rows("topics")


def test_run_serves_beside_the_daemon(server, tmp_path):
    (tmp_path / "feeds.yaml").write_text(f"feeds: [{{url: '{server.url('/feed')}'}}]")
    with started("run", "--headless", "--serve") as web:
        assert web.get("/api/status").json["daemon"] == "running"
        assert web.get("/").status == 200


def test_a_server_that_dies_is_started_again(db, db_path, tmp_path, monkeypatch, caplog):
    workers, starts, real = [], SimpleQueue(), web_server.Worker.call

    def call(worker, function, *args):
        workers.append(worker)
        result = real(worker, function, *args)
        starts.put(result)
        return result

    monkeypatch.setattr(web_server, "RESTART_SECONDS", 0)
    monkeypatch.setattr(web_server.Worker, "call", call)
    with web_server.serving_apart(Site(db_path, tmp_path / "feeds.yaml", port=0)) as address:
        assert Client(starts.get()).get("/").status == 200
        workers[0]._child.process.kill()
        assert starts.get(timeout=60) == address
        assert Client(address).get("/").status == 200
    assert "will be started again" in caplog.text


@pytest.mark.parametrize(
    ("args", "config", "cause"),
    [
        (["serve", "--host", "0.0.0.0"], "", "need a token"),
        (["run", "--serve", "--host", "::"], "feeds: [{url: 'http://127.0.0.1:1/'}]", "need a token"),
        (["run", "--port", "1"], "feeds: [{url: 'http://127.0.0.1:1/'}]", "go with --serve"),
        (["serve"], "web: {host: ''}", "need a token"),
        (["serve"], "web: {public_url: 'https://example.org'}", "need a token"),
        (["serve"], "web: {token: hunter2}", "16 or more"),
        (["serve"], "web: {public_url: 'https://me:hunter2@example.org'}", "no login"),
        (["serve", "--db", "absent.db"], "", "There is no database"),
        (["serve", "--config", "absent.yaml"], "", "There is no config"),
    ],
)
def test_it_refuses_to_start(db, cli, tmp_path, monkeypatch, args, config, cause):
    monkeypatch.delenv("MONITOR_TOKEN", raising=False)
    (tmp_path / "feeds.yaml").write_text(config)
    result = cli(*args)
    assert result.exit_code and cause in result.stderr and "hunter2" not in result.stderr


def test_the_token_can_come_from_the_environment(db_path, tmp_path, monkeypatch):
    monkeypatch.setenv("MONITOR_TOKEN", TOKEN)
    site = Site(db_path, tmp_path / "feeds.yaml", host="0.0.0.0")
    assert site.config.web.token == TOKEN and TOKEN not in repr(site.config)


def test_a_port_in_use_is_named(db, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli("serve", "--port", port).stderr
