"""Who may ask: the Host header, the token, and where a change comes from."""

import hmac
import socket
from base64 import b64decode
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web

from monitor.config.web import WebSettings
from monitor.i18n import _
from monitor.ui.web.site import is_ip_address, is_loopback
from monitor.ui.web.visit import Refusal

SIGNED_IN_SECONDS = 365 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, browsers give a form's Origin as "null"
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "X-Robots-Tag": "noindex",
}
_PROXY_HEADERS = "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP"


def check_host(request: web.Request, settings: WebSettings) -> None:
    """Another site can point a name of its own at this machine, and have its visitors' browsers read us."""
    host = _hostname("//" + request.headers.get("Host", ""))
    if settings.token:
        machine = socket.gethostname().lower()
        names = settings.host.lower(), _hostname(settings.public_url or ""), machine, f"{machine}.local"
        if not (host and (is_loopback(host) or is_ip_address(host) or host in names)):
            raise Refusal(
                403, _("The pages do not go by that name. Give it as `web.public_url` in the config.")
            )
    elif not is_loopback(host) or any(name in request.headers for name in _PROXY_HEADERS):
        raise Refusal(403, _("Without a token, the pages answer only at localhost, and through no proxy."))


def check_origin(request: web.Request, settings: WebSettings) -> None:
    """Every browser names the origin of a POST. A proxy may have changed the Host header and the scheme."""
    host = request.headers["Host"].lower()
    ours = {f"http://{host}", f"https://{host}"}
    if settings.public_url:
        scheme, site, *_rest = urlsplit(settings.public_url.lower())
        ours.add(f"{scheme}://{site}".removesuffix(":443" if scheme == "https" else ":80"))
    if request.headers.get("Origin") not in ours:
        raise Refusal(403, _("Changes can be made only from monitor's own pages."))


def is_admitted(request: web.Request, token: str | None) -> bool:
    """By the cookie of a sign-in, or by the token as a bearer's or as any user's password."""
    if not token or _same(request.cookies.get(_cookie_name(token), ""), _derived(token, "key")):
        return True
    scheme, _space, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            given = b64decode(given).decode().partition(":")[2]
    return is_token(given, token)


def is_token(given: str, token: str) -> bool:
    return _same(given.strip(), token)


def sign_in(request: web.Request, response: web.Response, token: str) -> None:
    """The cookie does not reveal the token, and lapses with it. Under Lax, a push's link opens signed in."""
    response.set_cookie(
        _cookie_name(token),
        _derived(token, "key"),
        max_age=SIGNED_IN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.headers["Origin"].startswith("https:"),
    )


def sign_out(response: web.Response, token: str) -> None:
    response.del_cookie(_cookie_name(token))


def _cookie_name(token: str) -> str:
    """Two monitors on one host share their cookies, whatever their ports."""
    return f"monitor-{_derived(token, 'name')[:8]}"


def _derived(token: str, purpose: str) -> str:
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)


def _hostname(address: str) -> str:
    try:
        return "" if "@" in address else urlsplit(address).hostname or ""
    except ValueError:
        return ""
