"""Pushes over HTTP: which way they go, and whether the answer means that they arrived."""

import json
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from monitor.alerts.channel_health import FailureCause
from monitor.delivery.failure import Failure
from monitor.feeds.network import proxy_for, tls_context, tls_failure
from monitor.text.sentences import Sentence

LONGEST_ANSWER = 2**14  # bytes that are read

_CAUSES: dict[int, FailureCause] = {
    **dict.fromkeys(range(300, 500), "address"),
    **dict.fromkeys((400, 413, 415, 422), "message"),
    **dict.fromkeys((408, 425, 429, 502, 503, 504), "passing"),
}
# The codes for "too fast" that come with HTTP 200, and the seconds for which each service then blocks.
_TOO_FAST = {"130101": 600, "410100": 600, "45009": 60, "11232": 60}  # DingTalk twice, WeCom, Feishu
_MOVED = Sentence("moved")


class Route(HTTPAdapter):
    """Sends by the same rules on proxies and certificates as the feeds are fetched by."""

    def __init__(self, proxy: str | None) -> None:
        super().__init__()
        self._setting = proxy

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        proxy = proxy_for(request.url or "", self._setting)
        options["proxies"] = {"all": proxy} if proxy else {}
        return super().send(request, *args, **options)

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        if verify and host["scheme"] == "https":
            pool["ssl_context"] = tls_context.__wrapped__()  # one of its own, since urllib3 alters it
        return host, pool


def post(url: str, payload: Any, proxy: str | None, seconds: float, receipt: str | None) -> Failure | None:
    """`receipt` names a field that the answer must have as 0. `seconds` bounds the whole exchange."""
    outcome = Future[Failure | None]()

    def exchange() -> None:
        try:
            with requests.Session() as session:
                session.trust_env = False
                session.mount(f"{urlsplit(url).scheme}://", Route(proxy))
                reply = session.post(url, json=payload, timeout=seconds, allow_redirects=False, stream=True)
                with reply:
                    outcome.set_result(judge(reply, next(reply.iter_content(LONGEST_ANSWER), b""), receipt))
        except Exception as error:
            outcome.set_result(unreached(error, seconds))

    threading.Thread(target=exchange, daemon=True).start()  # the timeout of requests is for each read
    try:
        return outcome.result(seconds)
    except TimeoutError as error:
        return unreached(error, seconds)


def judge(reply: requests.Response, body: bytes, receipt: str | None = None) -> Failure | None:
    """Chat services refuse a message with HTTP 200 and an error code, and so do the relays before them."""
    said, fields = body.decode(errors="replace"), {}
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(said), dict):
            said, fields = json.dumps(parsed, ensure_ascii=False), parsed
    code = str(fields.get(receipt) if receipt else fields.get("errcode") or 0)
    if reply.status_code < 300 and code in ("0", "200") and fields.get("ok") is not False:
        return None
    error = f"HTTP {reply.status_code} {reply.reason}: {said}".strip(": ")
    if wait := _TOO_FAST.get(code) or _retry_after(reply):
        return Failure(error, "passing", wait)
    cause = "message" if reply.status_code < 300 and fields else _CAUSES.get(reply.status_code, "unknown")
    return Failure(error, cause, advice=_MOVED if reply.is_redirect else "")


def unreached(error: BaseException, seconds: float) -> Failure:
    """Names the innermost cause: the outer ones quote the address, in forms that could escape redaction."""
    by_proxy = isinstance(error, requests.exceptions.ProxyError) or "SOCKS" in str(error)
    # urllib3 passes some causes on only as arguments.
    while inner := error.__cause__ or error.__context__ or next(filter(_is_error, error.args), None):
        error = inner
    if sentence := tls_failure(error, Sentence("the_service")):
        return Failure(sentence, "passing")
    if isinstance(error, TimeoutError):
        return Failure(Sentence("no_answer", seconds=seconds), "passing")
    cause = (error.strerror or error) if isinstance(error, OSError) else type(error).__name__
    reason = Sentence("system_error", text=str(cause))
    said = Sentence("unreached_by_proxy", reason=reason) if by_proxy else Sentence("unreached", reason=reason)
    return Failure(said, "passing")


def _is_error(value: object) -> bool:
    return isinstance(value, BaseException)


def _retry_after(reply: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except (InvalidHeader, ValueError, OverflowError):
        return 0
