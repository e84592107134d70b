import asyncio
import gzip
import socket
import ssl
import subprocess
import time
import zlib
from contextlib import aclosing
from email.utils import formatdate

import brotli
import certifi
import pytest

from monitor.feeds import local_network, workers
from monitor.feeds.entry import Busy, FeedError, Gone
from monitor.feeds.fetching import MAX_BYTES, Fetcher
from monitor.feeds.network import tls_context
from monitor.feeds.probing import probe
from monitor.feeds.settings import Feed, FetchSettings
from tests.servers import Reply, Server, SocksProxy, entry, redirect, rss

try:
    from compression import zstd
except ImportError:
    from backports import zstd

LOGIN = "Basic bWU6c2VjcmV0"  # me:secret


@pytest.fixture
def other():
    with Server() as running:
        yield running


@pytest.fixture
def socks():
    with SocksProxy() as running:
        yield running


def fetch_all(feeds, **settings):
    async def go():
        async with Fetcher() as fetcher:
            return await asyncio.gather(*(fetcher.fetch(feed, FetchSettings(**settings)) for feed in feeds))

    return asyncio.run(go())


def fetch(feed, **settings):
    return fetch_all([Feed(feed) if isinstance(feed, str) else feed], **settings)[0].body


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (Reply(status=404), FeedError, "404 Not Found"),
        (Reply(status=304), FeedError, "304 Not Modified"),
        (Reply(status=503), FeedError, "503 Service Unavailable"),
        (Reply(status=401), FeedError, "username"),
        (Reply(status=410), Gone, "paused"),
        (Reply("<rss>", headers={"Content-Length": 99}), FeedError, "cut short"),
        (Reply("<rss>", headers={"Content-Encoding": "gzip"}), FeedError, "wrongly compressed"),
        (Reply(headers={"Content-Length": MAX_BYTES + 1}), FeedError, "15 MiB"),
        (
            Reply(gzip.compress(bytes(MAX_BYTES + 1)), headers={"Content-Encoding": "gzip"}),
            FeedError,
            "15 MiB",
        ),
        (redirect("/feed"), FeedError, "more than 10 times"),
        (redirect("file:///feed.xml"), FeedError, "not a web address"),
    ],
)
def test_failures_are_named_without_the_address(server, reply, kind, cause):
    with pytest.raises(kind, match=cause) as failure:
        fetch(server.serve("/feed", reply) + "?token=secret")
    assert "secret" not in str(failure.value)


PACKINGS = {
    "gzip": ("gzip", gzip.compress),
    "x-gzip": ("x-gzip", gzip.compress),
    "deflate": ("deflate", zlib.compress),
    "brotli": ("br", lambda data: brotli.compress(data, quality=1)),
    "zstd": ("zstd", zstd.compress),
    "a gzipped file": ("identity", gzip.compress),
    "one with padding": ("identity", lambda data: gzip.compress(data) + b"\0\n"),
    "one in two parts": ("identity", lambda data: gzip.compress(data[:3]) + gzip.compress(data[3:])),
    "one gzipped again": ("gzip", lambda data: gzip.compress(gzip.compress(data))),
    "one x-gzipped again": ("x-gzip", lambda data: gzip.compress(gzip.compress(data))),
}


@pytest.mark.parametrize(("label", "pack"), PACKINGS.values(), ids=PACKINGS)
def test_a_packed_reply_is_read_within_the_limit(server, label, pack):
    headers = {"Content-Encoding": label}
    assert fetch(server.serve("/", Reply(pack(b"<rss/>"), headers=headers))) == b"<rss/>"
    with pytest.raises(FeedError, match="15 MiB"):
        fetch(server.serve("/", Reply(pack(bytes(MAX_BYTES + 1)), headers=headers)))


@pytest.mark.parametrize(
    ("body", "cause"),
    [(gzip.compress(b"<rss/>")[:-9], "cut short"), (gzip.compress(b"") * 99, "more parts")],
    ids=["cut", "endless"],
)
def test_a_gzipped_file_that_is_refused(server, body, cause):
    with pytest.raises(FeedError, match=cause):
        fetch(server.serve("/", body))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("/a%2Fb%7e%3a?s=a%2Fb%3D%2b&t=%7E+x&u=[1]|,&bare", None),
        ("//twice?q=100%", None),
        ("/old/../新闻?q=港 口", "/%E6%96%B0%E9%97%BB?q=%E6%B8%AF%20%E5%8F%A3"),
    ],
)
def test_an_address_is_sent_as_written(server, other, written, sent):
    sent = sent or written
    other.serve(server.url(sent).partition("?")[0], "ok")  # a proxy sees the path before any server tidies it
    server.serve("/", redirect(server.url(sent)))
    other.serve(server.url("/"), redirect(server.url(sent)))
    fetch(server.url(written) + "#part", proxy=other.url())
    fetch(server.url("/"), proxy=other.url())
    assert [request.path for request in other.requests[::2]] == [server.url(sent)] * 2


def test_a_signed_query_survives_a_relative_redirect(server):
    server.serve("/feed", "ok")
    fetch(server.serve("/", redirect("feed?s=c%2Fd%3D")) + "?s=a%2Fb%3D")
    assert [request.path for request in server.requests] == ["/?s=a%2Fb%3D", "/feed?s=c%2Fd%3D"]


def test_a_cookie_lives_for_one_chain_and_goes_only_where_it_belongs(server, other):
    def setting(cookie, location):
        return Reply(status=302, headers={"Location": location, "Set-Cookie": cookie})

    elsewhere = other.serve("/", redirect(server.url("/feed"))).replace("127.0.0.1", "localhost")
    server.serve("/", setting("seen=a/b==; Path=/", "/gate"))
    server.serve("/gate", setting("narrow=1; Path=/gate", elsewhere))
    server.serve("/feed", "ok")

    async def twice():
        async with Fetcher() as fetcher:
            for _ in range(2):
                await fetcher.fetch(Feed(server.url("/")), FetchSettings())

    asyncio.run(twice())
    assert [request.headers["Cookie"] for request in server.requests] == [
        None,
        "seen=a/b==",
        "seen=a/b==",
    ] * 2
    assert [request.headers["Cookie"] for request in other.requests] == [None, None]


def test_a_feeds_encoding_outranks_what_its_server_says(server):
    reply = Reply(
        rss(entry("港口今天全面停工")).encode("gbk"), headers={"Content-Type": "text/xml; charset=utf-8"}
    )
    url = server.serve("/", reply)
    wrong, right = probe([Feed(url), Feed(url, encoding="gbk")], FetchSettings())
    assert "cannot be read as utf-8. Give the feed an `encoding`" in wrong.error
    assert right.entries[0].title == "港口今天全面停工"


def test_a_refused_connection():
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    with pytest.raises(FeedError, match=r"Cannot connect to 127\.0\.0\.1: Connection refused"):
        fetch(f"http://127.0.0.1:{port}/")


@pytest.mark.parametrize(
    "reply", [Reply("<rss>", drip=True), Reply(status=302, headers={"Location": "/"}, delay=0.1)]
)
def test_the_deadline_covers_the_whole_request(server, reply):
    with pytest.raises(FeedError, match=r"within 0\.3 s"):
        fetch(server.serve("/", reply), timeout_seconds=0.3)


@pytest.mark.parametrize("spell", [str, lambda seconds: formatdate(time.time() + seconds, usegmt=True)])
def test_retry_after(server, spell):
    with pytest.raises(Busy) as refusal:
        fetch(server.serve("/", Reply(status=429, headers={"Retry-After": spell(7200)})))
    assert refusal.value.seconds == pytest.approx(7200, abs=60)


def test_a_host_gets_two_requests_at_a_time(server):
    waiting, crowds = [], []

    def slowly(request):
        waiting.append(request)
        time.sleep(0.1)
        crowds.append(len(waiting))
        waiting.remove(request)
        return "ok"

    url = server.serve("/", slowly)
    fetch_all([Feed(f"{url}?{number}") for number in range(6)])
    assert max(crowds) == 2


def test_feeds_that_queued_behind_a_time_out_get_less_time(server):
    feeds = [Feed(server.serve(f"/{number}", Reply(delay=60))) for number in range(3)]
    errors = [tried.error for tried in probe(feeds, FetchSettings(timeout_seconds=0.2))]
    assert errors == [f"No whole reply within {seconds} s." for seconds in (0.2, 0.2, 0.05)]


def test_user_agents(server):
    url = server.serve("/", "ok")
    fetch(url, user_agent="General")
    fetch(Feed(url, user_agent="Particular"), user_agent="General")
    assert [request.headers["User-Agent"] for request in server.requests] == ["General", "Particular"]


@pytest.mark.parametrize("in_address", [True, False])
def test_a_login_follows_redirects_on_its_own_server_only(server, other, in_address):
    url = server.serve("/", redirect("/moved"))
    server.serve("/moved", redirect(other.serve("/", "ok")))
    fetch(url.replace("//", "//me:secret@") if in_address else Feed(url, username="me", password="secret"))
    assert [request.headers["Authorization"] for request in server.requests + other.requests] == [
        LOGIN,
        LOGIN,
        None,
    ]


@pytest.mark.parametrize(
    ("variables", "setting", "route"),
    [
        ({"HTTP_PROXY": "{proxy}"}, None, b"proxied"),
        ({"all_proxy": "{proxy}"}, None, b"proxied"),
        ({}, "{proxy}", b"proxied"),
        ({"HTTP_PROXY": "{proxy}"}, "direct", b"direct"),
        ({"NO_PROXY": "127.0.0.1"}, "{proxy}", b"direct"),
    ],
)
def test_proxies(server, other, monkeypatch, variables, setting, route):
    url = server.serve("/feed", "direct")
    other.serve(url, "proxied")
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(proxy=other.url()))
    assert fetch(url, proxy=setting and setting.format(proxy=other.url())) == route


def test_a_proxy_gets_its_login(server, other):
    other.serve(server.url("/"), "ok")
    fetch(server.url("/"), proxy=other.url().replace("//", "//me:secret@"))
    assert other.requests[0].headers["Proxy-Authorization"] == LOGIN


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
def test_a_socks_proxy_looks_the_name_up_and_gets_its_login(server, socks, monkeypatch, scheme):
    monkeypatch.setenv("all_proxy", socks.url(scheme).replace("//", "//me:p%40ss@"))
    assert fetch(server.serve("/", "ok").replace("127.0.0.1", "news.example")) == b"ok"
    assert (socks.hosts, socks.logins) == (["news.example"], [("me", "p@ss")])


def test_failures_at_a_socks_proxy_are_named(socks):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(FeedError, match=r"did not connect to 127\.0\.0\.1: Connection refused"):
            fetch(f"http://{address}/", proxy=socks.url())
        with pytest.raises(FeedError, match="Cannot connect to the SOCKS proxy"):
            fetch(f"http://{address}/", proxy=f"socks5://{address}")


@pytest.fixture
def secure_feed(tmp_path):
    """Its address, and its root, which like TWCA's has no key identifier."""

    def certify(name, *options):
        command = (
            f"openssl req -x509 -newkey rsa:2048 -nodes -config empty -subj /CN={name} -keyout {name}.key"
        )
        subprocess.run(
            [*command.split(), "-out", name, *options], cwd=tmp_path, check=True, capture_output=True
        )

    (tmp_path / "empty").touch()
    bare = ["-addext", "subjectKeyIdentifier=none", "-addext", "authorityKeyIdentifier=none"]
    certify("root", *bare, "-addext", "basicConstraints=critical,CA:TRUE")
    certify("site", *bare, "-CA", "root", "-CAkey", "root.key", "-addext", "subjectAltName=IP:127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site", tmp_path / "site.key")
    server = Server()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    tls_context.cache_clear()
    with server:
        yield server.serve("/", "ok").replace("http:", "https:"), str(tmp_path / "root")
    tls_context.cache_clear()


@pytest.mark.parametrize("through_socks", [False, True])
def test_certificates_are_checked_as_a_browser_does(secure_feed, socks, monkeypatch, through_socks):
    (url, root), proxy = secure_feed, socks.url() if through_socks else None
    with pytest.raises(FeedError, match=r"127\.0\.0\.1 is not trusted: unable to get local issuer"):
        fetch(url, proxy=proxy)
    tls_context.cache_clear()
    monkeypatch.setenv("SSL_CERT_FILE", root)
    assert fetch(url, proxy=proxy) == b"ok"
    with pytest.raises(FeedError, match="localhost is not trusted: Hostname mismatch"):
        fetch(url.replace("127.0.0.1", "localhost"), proxy=proxy)


def test_mozillas_roots_serve_where_the_system_has_none(secure_feed, monkeypatch):
    url, root = secure_feed
    monkeypatch.setattr(certifi, "where", lambda: root)
    assert fetch(url) == b"ok"


def test_a_server_that_speaks_no_tls(server):
    with pytest.raises(FeedError, match=r"Cannot set up TLS with 127\.0\.0\.1: \w+"):
        fetch(server.url().replace("http:", "https:"))


@pytest.fixture
def public_feed(server, monkeypatch):
    """A feed on a mock internet: every name leads to loopback, which is called public only once."""
    real, verdicts = socket.getaddrinfo, iter([True])
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *args, **kw: real("127.0.0.1", *args, **kw))
    monkeypatch.setattr(
        local_network,
        "is_public",
        lambda text: bool(local_network.ip_address(text)) and next(verdicts, False),
    )
    return lambda reply: server.serve("/", reply).replace("127.0.0.1", "news.example")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "inside.example", "news.example"])
def test_a_public_feed_cannot_redirect_into_the_local_network(public_feed, other, host):
    with pytest.raises(FeedError, match="local network"):
        fetch(public_feed(redirect(other.url().replace("127.0.0.1", host))))
    assert not other.requests


def test_nor_through_a_proxy(public_feed, server, other, monkeypatch):
    monkeypatch.setattr(
        local_network, "is_public", lambda text: not local_network.ip_address(text).is_loopback
    )
    url = public_feed("")
    other.serve(url, redirect(server.url().replace("127.0.0.1", "inside.example")))
    with pytest.raises(FeedError, match="local network"):
        fetch(url, proxy=other.url())
    assert len(other.requests) == 1


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "inside.example"])
def test_nor_through_a_socks_proxy(public_feed, other, socks, monkeypatch, host):
    monkeypatch.setattr(
        local_network, "is_public", lambda text: not local_network.ip_address(text).is_loopback
    )
    with pytest.raises(FeedError, match="local network"):
        fetch(public_feed(redirect(other.url().replace("127.0.0.1", host))), proxy=socks.url())
    assert (socks.hosts, other.requests) == (["news.example"], [])


def page_linking_to(url):
    return f'<html><link rel="alternate" type="application/atom+xml" href="{url}">'


def test_nor_by_a_link_on_its_page(public_feed, other):
    (found,) = probe([Feed(public_feed(page_linking_to(other.url())))], FetchSettings(), discover=True)
    assert "local network" in found.error
    assert not other.requests


def test_which_addresses_are_public():
    local = [
        "10.0.0.1",
        "100.64.0.1",
        "169.254.0.1",
        "0.0.0.0",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ]
    assert not any(map(local_network.is_public, local))
    assert all(map(local_network.is_public, ["93.184.216.34", "2606:2800::1", "198.18.0.5"]))


def test_a_sites_page_leads_to_its_feed(server):
    url = server.serve("/atom", rss(entry("Port shut")))
    (found,) = probe([Feed(server.serve("/", page_linking_to("/atom")))], FetchSettings(), discover=True)
    assert (found.feed.url, found.title, found.entries[0].title) == (url, "A feed", "Port shut")


def test_an_idle_parser_ends_and_starts_again_when_needed(monkeypatch):
    async def go():
        async with aclosing(workers.Parsers()) as parsers:
            for title in "First", "Second":
                listing = await parsers.parse(rss(entry(title)).encode(), "https://example.org", "", None)
                assert listing.entries[0].title == title
                assert any(worker._child for worker in parsers._workers)
                await asyncio.sleep(0.05)
                assert not any(worker._child for worker in parsers._workers)

    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.01)
    asyncio.run(go())


@pytest.mark.parametrize(("patience", "processes"), [(60, 1), (0, workers.WORKERS)])
def test_more_parsers_start_only_for_feeds_that_are_kept_waiting(monkeypatch, patience, processes):
    async def go():
        async with aclosing(workers.Parsers()) as parsers:
            body = rss(entry("Port shut")).encode()
            await asyncio.gather(*(parsers.parse(body, "https://example.org", "", None) for _ in range(6)))
            return sum(bool(worker._child) for worker in parsers._workers)

    monkeypatch.setattr(workers, "PATIENCE", patience)
    assert asyncio.run(go()) == processes


def test_a_parser_that_takes_too_long_is_replaced(monkeypatch):
    async def go():
        parsers = workers.Parsers()
        with monkeypatch.context() as patch:
            patch.setattr(workers, "MAX_SECONDS", 0.001)
            with pytest.raises(FeedError, match="longer than the limit"):
                await parsers.parse(b"<rss/>", "https://example.org", "", None)
        listing = await parsers.parse(rss(entry("Fine")).encode(), "https://example.org", "", None)
        await parsers.aclose()
        return listing

    assert asyncio.run(go()).entries[0].title == "Fine"
