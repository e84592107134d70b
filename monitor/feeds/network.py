"""Which way a request goes and whom it trusts. For any HTTP client: nothing here loads one."""

import re
import ssl
from fnmatch import fnmatchcase
from functools import cache
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import certifi

from monitor.feeds.settings import DIRECT
from monitor.text.sentences import Sentence

# The spellings under which the proxy looks names up. Where a proxy is needed, local DNS is often poisoned.
_REMOTE_DNS = {"socks": "socks5h", "socks5": "socks5h"}


def proxy_for(url: str, setting: str | None) -> str | None:
    """The setting, else the environment's proxy, or None to go direct. NO_PROXY overrides both."""
    target, environment = urlsplit(url), getproxies()
    proxy = setting or environment.get(target.scheme) or environment.get("all")
    if not proxy or proxy == DIRECT:
        return None
    exempt = re.findall(r"[^\s,;]+", environment.get("no", "").lower())
    if any(_covers(pattern, target.hostname or "") for pattern in exempt):
        return None
    if proxy_bypass(target.netloc.rpartition("@")[2]):  # domains, ports, and the lists of macOS and Windows
        return None
    scheme, address = proxy.split("://", 1) if "://" in proxy else ("http", proxy)
    return f"{_REMOTE_DNS.get(scheme.lower(), scheme.lower())}://{address}"


def _covers(pattern: str, host: str) -> bool:
    """The entries of NO_PROXY that the standard library ignores: ranges, wildcards and `<local>`."""
    if pattern == "<local>":
        return not re.search("[.:]", host)
    try:
        return ip_address(host) in ip_network(re.sub(r"[\[\]]", "", pattern), strict=False)
    except ValueError:
        return fnmatchcase(host.rstrip("."), pattern.replace("[", "[[]"))


@cache
def tls_context() -> ssl.SSLContext:
    """Trusts the system's roots, and Mozilla's because some builds of Python find none. It is shared."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    # Python 3.13 turned this on. It refuses roots that browsers accept, such as Taiwan's TWCA.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def tls_failure(error: BaseException | None, host: str) -> str | None:
    """A sentence with OpenSSL's reason, if TLS is what caused a client's `error`."""
    while error:
        # Clients wrap OpenSSL's error, some in subclasses of it that lack these attributes.
        if reason := getattr(error, "verify_message", None):
            return Sentence("untrusted", host=host, reason=reason.rstrip("."))
        if isinstance(error, ssl.SSLError) and (reason := getattr(error, "reason", None)):
            return Sentence("tls_failed", host=host, reason=reason.lower().replace("_", " "))
        error = error.__cause__ or error.__context__
    return None
