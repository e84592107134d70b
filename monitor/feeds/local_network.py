"""Telling the local network from the internet, from where a redirect may not lead into it."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp.abc import ResolveResult
from aiohttp.resolver import ThreadedResolver

from monitor.feeds.entry import FeedError
from monitor.text.sentences import Sentence

_STAND_INS = ip_network("198.18.0.0/15")  # what proxies in "fake IP" mode answer for every public name
_NAT64 = ip_network("64:ff9b::/96")
_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


class LocalRedirect(FeedError):
    def __init__(self) -> None:
        super().__init__(Sentence("redirect_local"))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):  # some are IPv4 addresses in disguise
        ip = ip_address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip in _STAND_INS or (ip.is_global and not ip.is_multicast)


def looks_local(host: str) -> bool:
    """Whether a host is local on its face, without asking DNS."""
    try:
        return not is_public(host)
    except ValueError:
        return "." not in host.rstrip(".") or host.rstrip(".").endswith(_LOCAL_SUFFIXES)


class Resolver(ThreadedResolver):
    """Judges the very addresses that the connection will use, so a name cannot answer two ways."""

    def __init__(self, *, public_only: bool) -> None:
        super().__init__()
        self._public_only = public_only
        self._local: dict[str, bool] = {}

    def found_local(self, host: str) -> bool:
        """Whether every answer for this host so far was local."""
        return self._local.get(host, looks_local(host))

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        public = [is_public(result["host"]) for result in found]
        if self._public_only and not all(public):
            raise LocalRedirect
        self._local[host] = self._local.get(host, True) and not any(public)
        return found
