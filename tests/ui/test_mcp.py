"""The command in a process of its own, asked by the SDK's client."""

import json
import os
import sys
from contextlib import asynccontextmanager

import pytest

from tests.newsroom import NOW


@pytest.fixture
def harbour(news):
    news.topic("Storm nears the coast", 14, hours_old=9, url="https://example.org/nears")
    news.topic("Storm lands", 12, hours_old=3, url="https://example.org/lands")
    news.change("UPDATE topics SET story = 1")
    ferry = news.topic("Ferry strike halts the port", 3, alert="emerging", url="https://example.org/ferry")
    news.report(ferry, "渡輪罷工", "海報", NOW, summary="港口停擺。" * 1_000, url="javascript:x")


@asynccontextmanager
async def connected(mode="auto"):
    from mcp import Client, StdioServerParameters

    command = StdioServerParameters(
        command=sys.executable, args=["-m", "monitor", "mcp"], env=dict(os.environ)
    )
    async with Client(command, mode=mode) as client:
        yield client


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


@pytest.mark.mcp
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_assistant_goes_from_what_is_new_to_links(harbour, monitor, mode):
    before = monitor.version()
    async with connected(mode) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["whats_new", "search", "topic", "story", "trend"]
        assert all(tool.annotations.read_only_hint and tool.description for tool in tools)

        front = await ask(client, "whats_new")
        assert front["new"][0]["first_report"]["url"] == "https://example.org/ferry"
        story = await ask(client, "story", story=front["running"][0]["story"]["id"])
        assert [point["url"] for point in story["turning_points"]] == [
            "https://example.org/nears",
            "https://example.org/lands",
        ]
        found = await ask(client, "search", query="渡轮 OR ferries", limit=1)
        (item,) = found["items"]
        assert (found["total"], item["title"], item["url"], len(item["summary"])) == (
            4,
            "渡輪罷工",
            None,
            400,
        )
        topic = await ask(client, "topic", topic=item["topic"], limit=2)
        assert [report["source"] for report in topic["reports"]] == ["Outlet 0", "Outlet 1"]
        trend = await ask(client, "trend", query="storm", timezone="Asia/Taipei")
        assert sum(trend["days"].values()) == trend["stories"][0]["items"] == 26
    assert monitor.version() == before


@pytest.mark.mcp
async def test_a_mistake_is_explained_and_later_news_is_seen(harbour, news):
    async with connected() as client:
        for tool, arguments, cause in [
            ("story", {"story": 99}, "no story 99"),
            ("search", {"query": "storm", "since": "soon"}, "neither a span"),
            ("search", {"query": "storm", "limit": 101}, "100"),
            ("trend", {"query": "storm", "since": "60w"}, "the limit is 366"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error and cause in result.content[0].text
        news.topic("Bridge reopens")
        assert (await ask(client, "search", query="bridge"))["total"] == 1


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "monitor.ui.mcp", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    result = cli("mcp")
    assert result.exit_code == 1 and "'.[mcp]'" in result.stderr
