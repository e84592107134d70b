import json

import pytest

from tests.config.written import written_feeds
from tests.servers import Reply, Server, entry, rss

OPML = """
<?xml version="1.0" encoding="GB2312"?>
<opml version="1.0"><body><outline text="新闻">
  <outline text="海湾日报的每日新闻" xmlUrl="feed://bay.example.com/rss?a=1&b=2"/>
  <outline text="Wire: World" xmlUrl="https://world.example.net/rss"/>
  <outline text="Wire: Sport" xmlurl="https://sport.example.net/rss"/>
  <outline text="Wire again" xmlUrl="http://sport.example.net/rss/"/>
  <outline text="Radio: Music" xmlUrl="https://example.org/${HOME}"/>
  <outline text="Local" xmlUrl="file:///notes.xml"/>
</outline></body></opml>
"""


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "feeds.yaml"
    path.write_text("fetch: {proxy: direct}  # mine\n")
    return path


@pytest.fixture
def server():
    with Server() as server:
        server.serve("/rss", rss(entry("Ferry sinks", date="2025-01-06T02:00:00Z")))
        yield server


def listed(cli):
    return [json.loads(line) for line in cli("feeds", "list", "--format", "jsonl").stdout.splitlines()]


def test_a_sites_address_finds_its_feed_and_is_added_once(cli, config, server):
    page = '<!doctype html><html><link rel="alternate" type="application/rss+xml" href="/rss"></html>'
    site = server.serve("/", Reply(page, headers={"Content-Type": "text/html"}))
    assert cli("feeds", "add", site).exit_code == 0
    assert "already" in cli("feeds", "add", server.url("/rss"), "--no-check").stderr
    assert written_feeds(config) == [{"url": server.url("/rss"), "publisher": "A feed"}]
    assert "# mine" in config.read_text()


def test_a_dead_address_is_added_only_unchecked_and_then_fails_the_check(cli, config, server):
    refused = cli("feeds", "add", server.url("/gone"))
    assert (refused.exit_code, written_feeds(config)) == (1, [])
    assert "404" in refused.stderr
    for path in ("/rss", "/gone"):
        cli("feeds", "add", server.url(path), "--no-check")
    checked = cli("feeds", "check", "--format", "jsonl")
    good, bad = map(json.loads, checked.stdout.splitlines())
    assert (checked.exit_code, good["entries"], good["newest"]) == (1, 1, "2025-01-06T02:00:00+00:00")
    assert "404" in bad["error"]


def test_remove_by_publisher_or_address(cli, config):
    for url, publisher in ("a.example/1", "Wire"), ("a.example/2", "Wire"), ("b.example/1", "Radio"):
        cli("feeds", "add", url, "--publisher", publisher, "--no-check")
    assert cli("feeds", "remove", "example").exit_code == 1
    cli("feeds", "remove", "wire")
    assert [feed["publisher"] for feed in written_feeds(config)] == ["Radio"]
    cli("feeds", "remove", "http://b.example/1/")
    assert "no feeds" in cli("feeds", "list").stderr


def test_import_keeps_a_site_one_publisher_and_export_reads_back(cli, config, tmp_path):
    config.write_text("feeds:\n  - {url: 'https://example.org/', publisher: Radio, timezone: Asia/Taipei}\n")
    opml = tmp_path / "list.opml"
    opml.write_bytes(OPML.encode("gb18030"))
    assert "Left out feed 6 (Local)" in cli("feeds", "import", opml).stderr
    assert "Added 0" in cli("feeds", "import", opml).stderr
    assert written_feeds(config)[1:] == [
        {"url": "http://bay.example.com/rss?a=1&b=2", "publisher": "海湾日报的每日新闻"},
        {"url": "https://world.example.net/rss"},
        {"url": "https://sport.example.net/rss"},
        {"url": "https://example.org/$%7BHOME}"},
    ]
    assert [row["publisher"] for row in listed(cli)][2:] == ["example.net", "example.net", "Radio"]
    opml.write_bytes(cli("feeds", "export", "--with-secrets").stdout_bytes)
    cli("feeds", "import", opml, "--config", tmp_path / "other.yaml")
    assert written_feeds(tmp_path / "other.yaml") == written_feeds(config)


@pytest.mark.parametrize("text", ["", "<opml><body>", "<html><body/></html>"])
def test_a_file_that_is_no_opml_changes_nothing(cli, config, tmp_path, text):
    (tmp_path / "list.opml").write_text(text)
    assert cli("feeds", "import", tmp_path / "list.opml").exit_code == 1
    assert written_feeds(config) == []


def test_accounts_on_one_bridge_are_each_named_after_themselves(cli, config, server, tmp_path):
    for number, name in enumerate(["甲报", "乙网", "丙台"]):
        feed = rss(entry("水库裂缝", link="https://mp.weixin.qq.com/s/1")).replace("A feed", name)
        cli("feeds", "add", server.serve(f"/feeds/{number}", feed))
    outlines = (f'<outline text="{n}的微博" xmlUrl="https://rsshub.app/weibo/user/{n}"/>' for n in "戊己")
    (tmp_path / "list.opml").write_text(f"<opml><body>{''.join(outlines)}</body></opml>", "utf-8")
    cli("feeds", "import", tmp_path / "list.opml")
    assert [row["publisher"] for row in listed(cli)] == ["甲报", "乙网", "丙台", "戊", "己"]


PRIVATE = """feeds:
- {url: "https://example.org/rss", username: ann, password: "hunter2/"}
- url: https://example.net/${KEY}
- url: https://example.com/rss?token=hunter2
"""


def test_an_export_names_what_it_leaves_out_and_a_flag_brings_it_all(cli, config, monkeypatch):
    monkeypatch.setenv("KEY", "hunter2")
    config.write_text(PRIVATE)
    plain = cli("feeds", "export")
    assert "hunter2" not in plain.output + cli("feeds", "list").output
    assert plain.stdout.count("xmlUrl") == 1
    for said in "example.org#1: its login", "#2: left out", "#3: left out", "1 of 3", "--with-secrets":
        assert said in plain.stderr
    whole = cli("feeds", "export", "--with-secrets").stdout
    for url in "ann:hunter2%2F@example.org/rss", "example.net/hunter2", "example.com/rss?token=hunter2":
        assert f'"https://{url}"' in whole


def test_check_and_remove_take_what_the_list_shows(cli, config, server):
    post = rss(entry("Ferry sinks", link="https://post.example/1"))
    url = server.serve("/rss", lambda request: post if request.path.endswith("a") else "")
    for key in "abcd":
        cli("feeds", "add", f"{url}?key={key}", "--no-check")
    cli("poll")
    good, bad, *_ = listed(cli)
    assert (good["publisher"], good["state"], bad["state"]) == ("post.example", "ok", "failing")
    names = good["publisher"], good["url"], "1", f"post.example ({good['url']})", bad["url"], bad["publisher"]
    assert [cli("feeds", "check", name).exit_code for name in names] == [0, 0, 0, 0, 1, 1]
    assert cli("feeds", "remove", "elsewhere.example#2").exit_code == 1
    cli("feeds", "remove", bad["url"], "3")
    assert [feed["url"][-1] for feed in written_feeds(config)] == ["a", "d"]
