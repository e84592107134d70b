from contextlib import ExitStack

import pytest

from monitor.ui.web.server import serving
from monitor.ui.web.site import Site
from tests.ui.report.hostile import HOSTILE
from tests.ui.web.client import Client


@pytest.fixture
def serve(db, db_path, tmp_path, monkeypatch):
    """Starts a server with this config, and gives a client of it."""
    monkeypatch.delenv("MONITOR_TOKEN", raising=False)
    with ExitStack() as servers:

        def start(config=None):
            if config is not None:
                (tmp_path / "feeds.yaml").write_text(config, encoding="utf-8")
            return Client(servers.enter_context(serving(Site(db_path, tmp_path / "feeds.yaml", port=0))))

        yield start


@pytest.fixture
def web(serve):
    return serve()


@pytest.fixture
def harbour(news):
    """Topics 1 and 2 are story 1, and topic 3 is small and new."""
    nears = news.topic("Storm nears the coast", 14, hours_old=9, url="https://example.org/nears")
    news.topic("Storm lands", 12, hours_old=3, alert="rising", url="https://example.org/lands")
    news.change("UPDATE topics SET story = 1")
    ferry = news.topic("Ferry strike halts the port", 3, alert="emerging", url="https://example.org/ferry")
    news.report(
        ferry, "渡輪罷工 港口停擺", "海報", summary="天氣晴朗。船員要求加薪。", url="https://example.org/渡輪"
    )
    news.snapshot({"storm coast": nears, "ferry port": ferry})


@pytest.fixture
def hostile(news):
    text = HOSTILE + " \ufffe]]>"
    topic = news.topic(text, 2, alert="emerging", url="javascript:window.harmed=1")
    news.report(topic, text, text, summary=text, url='https://example.org/a "onclick=window.harmed=1')
    news.topic(text, 12)
    news.change("UPDATE topics SET keywords = json_array(?), story = 1", text)
    news.change(
        "UPDATE alerts SET evidence = json_object('summary', ?1, 'first', ?1, 'links', json_array(?2))",
        text,
        "javascript:x",
    )
    news.snapshot({text: topic})
