"""Asking a server for a feed: politely, within limits, and with every failure put into words."""

import asyncio
import os
import time
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http.client import responses
from typing import Self
from urllib.parse import quote, urljoin, urlsplit

import aiohttp
import aiohttp_socks
from yarl import URL

from monitor.feeds.addresses import web_link
from monitor.feeds.dates import parse_date
from monitor.feeds.entry import Busy, FeedError, Gone
from monitor.feeds.local_network import LocalRedirect, Resolver, looks_local
from monitor.feeds.network import proxy_for, tls_context, tls_failure
from monitor.feeds.settings import Feed, FetchSettings
from monitor.text.sentences import Sentence

MAX_BYTES = 15 * 2**20  # after decompression
MAX_REDIRECTS = 10
MAX_GZIP_PARTS = 32
PER_HOST = 2
IN_ALL = 200  # macOS lets a process open 256 files

_ACCEPT = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
_GZIP = b"\x1f\x8b"
_SENT_AS_WRITTEN = "!$%&'()*+,/:;=?@[\\]^`{|}"
_SOCKS = {
    "socks4": aiohttp_socks.ProxyType.SOCKS4,
    "socks4a": aiohttp_socks.ProxyType.SOCKS4,
    "socks5h": aiohttp_socks.ProxyType.SOCKS5,
}
_SOCKS_ERRORS = (
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
)
_REDIRECTS = (301, 302, 303, 307, 308)
_ADVICE = {
    401: Sentence("check_login"),
    403: Sentence("check_agent"),
    407: Sentence("check_proxy_login"),
    410: Sentence("gone"),
}


@dataclass(frozen=True)
class Reply:
    body: bytes | None  # None: not modified
    url: str  # after redirects
    content_type: str
    etag: str | None
    modified: str | None


@dataclass
class Stopwatch:
    """Time spent on the wire. Waiting for a turn does not count."""

    seconds: float = 0


class _Host:
    def __init__(self) -> None:
        self.turns = asyncio.Semaphore(PER_HOST)
        self.timeouts = 0


class Fetcher:
    async def __aenter__(self) -> Self:
        self._resolver, self._public_resolver = Resolver(public_only=False), Resolver(public_only=True)
        self._anywhere, self._public = _connector(self._resolver), _connector(self._public_resolver)
        self._hosts = defaultdict[object, _Host](_Host)
        self._turns = asyncio.Semaphore(IN_ALL)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._anywhere.close()
        await self._public.close()

    async def fetch(
        self,
        feed: Feed,
        settings: FetchSettings,
        *,
        conditions: dict[str, str] | None = None,
        stopwatch: Stopwatch | None = None,
        link: str | None = None,
    ) -> Reply:
        """Raises FeedError. `conditions` are the headers of a conditional request.

        A `link` found at the feed's address is fetched instead, with the distrust due to a redirect.
        """
        stopwatch = stopwatch or Stopwatch()
        url = URL()
        # Some sites let in only who returns their cookie. It lives for this chain of redirects alone.
        cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # unsafe: also from IP addresses
        try:
            url = _as_written(link or feed.url)
            from_internet = link is not None and self._on_internet(URL(feed.url))
            for _ in range(MAX_REDIRECTS + 1):
                proxy = proxy_for(str(url), feed.proxy or settings.proxy)
                headers = _headers(feed, settings, url) | (conditions or {})
                async with self._turn(url, settings.timeout_seconds, stopwatch):
                    connector = await self._guarded(url, proxy) if from_internet else self._anywhere
                    async with (
                        _session(connector, proxy, cookies) as session,
                        session.get(url, headers=headers, allow_redirects=False) as got,
                    ):
                        if got.status not in _REDIRECTS:
                            return await _read(got, feed.encoding, conditional=bool(conditions))
                from_internet = from_internet or self._on_internet(url)
                url = _redirect_target(got)
        except (aiohttp.ClientError, OSError, ValueError, zlib.error, *_SOCKS_ERRORS) as error:
            raise FeedError(_explain(error, url.raw_host or "")) from None
        raise FeedError(Sentence("redirects", limit=MAX_REDIRECTS))

    @asynccontextmanager
    async def _turn(self, url: URL, allowed: float, stopwatch: Stopwatch) -> AsyncIterator[None]:
        """Wait until the host is free, then allow what is left of the feed's time."""
        host = self._hosts[url.host, url.explicit_port]
        timeouts_before = host.timeouts
        async with host.turns, self._turns:
            if host.timeouts > timeouts_before:  # or a dead host's many feeds would queue for minutes
                allowed /= 4
            started = time.monotonic()
            try:
                async with asyncio.timeout(allowed - stopwatch.seconds):
                    yield
            except TimeoutError:
                host.timeouts += 1
                raise FeedError(Sentence("slow_reply", seconds=allowed)) from None
            finally:
                stopwatch.seconds += time.monotonic() - started

    def _on_internet(self, url: URL) -> bool:
        return not self._resolver.found_local(url.raw_host or "")

    async def _guarded(self, url: URL, proxy: str | None) -> aiohttp.TCPConnector:
        """A connector through which `url` cannot lead into the local network."""
        host = url.raw_host or ""
        if looks_local(host):
            raise LocalRedirect
        if proxy is None:
            return self._public
        with suppress(OSError):  # the proxy may know names that we cannot look up
            await self._public_resolver.resolve(host)
        return self._anywhere


def _connector(resolver: Resolver) -> aiohttp.TCPConnector:
    # Polls are minutes apart: a kept connection would only hold a file open.
    return aiohttp.TCPConnector(limit=0, resolver=resolver, force_close=True, ssl=tls_context())


def _session(
    connector: aiohttp.TCPConnector, proxy: str | None, cookies: aiohttp.CookieJar
) -> aiohttp.ClientSession:
    """For one request. aiohttp speaks to an HTTP proxy itself; a SOCKS proxy takes a connector of its own."""
    via = URL(proxy or "")
    if socks := via.scheme in _SOCKS:
        connector = aiohttp_socks.ProxyConnector(
            host=via.host or "",
            port=via.port or 1080,
            proxy_type=_SOCKS[via.scheme],
            username=via.user,
            password=via.password,
            rdns=via.scheme != "socks4",
            force_close=True,
            ssl=tls_context(),
        )
    return aiohttp.ClientSession(
        connector=connector,
        connector_owner=socks,
        proxy=None if socks else proxy,
        cookie_jar=cookies,
        timeout=aiohttp.ClientTimeout(),
        max_field_size=2**16,  # some sites' security policies outgrow the default
    )


def _as_written(address: str) -> URL:
    """Without its login. Left to itself, yarl would respell `%2F` and the like, which breaks a signature."""
    parts = urlsplit(address)
    path = urljoin("/", parts.path) if "/." in parts.path else parts.path
    target = quote(path + (f"?{parts.query}" if parts.query else ""), _SENT_AS_WRITTEN)
    return URL(f"{URL(address).origin()}/{target.removeprefix('/')}", encoded=True)


def _headers(feed: Feed, settings: FetchSettings, url: URL) -> dict[str, str]:
    headers = {"User-Agent": feed.user_agent or settings.user_agent, "Accept": _ACCEPT}
    home = URL(feed.url)
    if (user := feed.username or home.user) and _same_server(home, url):
        headers["Authorization"] = aiohttp.encode_basic_auth(user, feed.password or home.password or "")
    return headers


def _redirect_target(response: aiohttp.ClientResponse) -> URL:
    if target := web_link(response.headers.get("Location", ""), str(response.url)):
        return _as_written(target)
    raise FeedError(Sentence("redirect_not_web"))


def _same_server(home: URL, url: URL) -> bool:
    upgraded = url.scheme == "https" and url.is_default_port() and home.is_default_port()
    return url.host == home.host and (upgraded or (url.scheme, url.port) == (home.scheme, home.port))


async def _read(response: aiohttp.ClientResponse, encoding: str | None, *, conditional: bool) -> Reply:
    unchanged = conditional and response.status == 304
    if response.status >= 300 and not unchanged:
        raise _refusal(response)
    body = None if unchanged else await _body(response)
    content_type, etag, modified = (
        value if (value := response.headers.get(name, "")).isprintable() else ""
        for name in ("Content-Type", "ETag", "Last-Modified")
    )
    if encoding:
        content_type = f"{response.content_type}; charset={encoding}"
    return Reply(body, str(response.url), content_type, etag or None, modified or None)


async def _body(response: aiohttp.ClientResponse) -> bytes:
    _check_size(response.content_length or 0)
    body = bytearray()
    async for chunk in response.content.iter_chunked(2**16):
        body += chunk
        _check_size(len(body))
    return await asyncio.to_thread(_gunzip, bytes(body)) if body.startswith(_GZIP) else bytes(body)


def _gunzip(packed: bytes) -> bytes:
    """What aiohttp leaves packed: `x-gzip`, a gzipped file, or one inside the other."""
    unpacked = b""
    for _ in range(MAX_GZIP_PARTS):
        part = zlib.decompressobj(zlib.MAX_WBITS | 16)
        unpacked += part.decompress(packed, MAX_BYTES + 1 - len(unpacked))
        _check_size(len(unpacked))
        if not part.eof:
            raise zlib.error
        if part.unused_data.startswith(_GZIP):
            packed = part.unused_data
        elif unpacked.startswith(_GZIP):
            packed, unpacked = unpacked, b""
        else:
            return unpacked
    raise FeedError(Sentence("gzip_parts", limit=MAX_GZIP_PARTS))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FeedError(Sentence("too_large", limit=MAX_BYTES >> 20))


def _refusal(response: aiohttp.ClientResponse) -> FeedError:
    status = response.status
    said = Sentence("http", status=f"{status} {responses.get(status, '')}".rstrip())
    if status == 410:
        return Gone(_advised(said, status))
    wait = response.headers.get("Retry-After", "")
    if wait.isdecimal():
        return Busy(said, float(wait))
    if until := parse_date(wait):
        return Busy(said, until - time.time())
    return FeedError(_advised(said, status))


def _advised(said: Sentence, status: int) -> Sentence:
    return Sentence("sentences", parts=(said, _ADVICE[status])) if status in _ADVICE else said


def _explain(error: Exception, host: str) -> str:
    """In our own words, because the library's quote the URL, with any token in it."""
    if sentence := tls_failure(error, getattr(error, "host", host)):  # it may be the proxy's
        return sentence
    match error:
        case aiohttp.ClientHttpProxyError():
            said = Sentence("proxy_http", status=error.status)
            return _advised(said, 407) if error.status == 407 else said
        case aiohttp.ClientProxyConnectionError():
            return Sentence("no_proxy", host=error.host, port=error.port)
        case aiohttp_socks.ProxyConnectionError():
            return Sentence("no_socks")
        case aiohttp_socks.ProxyError():
            return Sentence("socks_failed", host=host, reason=str(error))
        case aiohttp.ClientConnectorDNSError():
            return Sentence("no_host", host=error.host)
        case aiohttp.ClientSSLError():
            return Sentence("no_tls", host=error.host)
        case aiohttp.ClientConnectorError() if error.errno:
            reason = Sentence("system_error", text=os.strerror(error.errno))
            return Sentence("connection_failed", host=error.host, reason=reason)
        case aiohttp.ClientConnectorError():
            return Sentence("no_connection", host=error.host)
        case aiohttp.ClientPayloadError() | zlib.error():
            return Sentence("cut_short")
        case aiohttp.ClientResponseError():
            return Sentence("not_http")
        case ValueError():
            return Sentence("bad_request")
    return Sentence("connection_lost")
