"""What a server is told: by its command, and by the config, which it follows as that changes."""

import logging
import os
from dataclasses import dataclass, replace
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from monitor.config import Config
from monitor.config.document import read_text
from monitor.config.loading import config_from
from monitor.errors import MonitorError

log = logging.getLogger(__name__)

TOKEN_VARIABLE = "MONITOR_TOKEN"


@dataclass
class Site:
    """`host` and `port` outrank the config's. It refuses to be open to other machines without a token."""

    db_path: Path
    config_path: Path
    host: str | None = None
    port: int | None = None

    def __post_init__(self) -> None:
        self._version = self._config_version()
        self.config = self._read()
        self.host, self.port = self.config.web.host, self.config.web.port

    def follow_config(self) -> None:
        if (version := self._config_version()) == self._version:
            return
        self._version = version
        try:
            config = self._read()
            if self.config.web.token and not config.web.token:  # as in a file that is half saved
                raise MonitorError("To do without a token, start them again.")
        except MonitorError as error:
            log.error("The web pages keep the old config. %s", error)
        else:
            self.config = config

    def _read(self) -> Config:
        """Without the feeds and channels, whose secrets need not be set for this."""
        text = read_text(self.config_path) if self._version else ""
        config = config_from(text, self.config_path, only=["web", "language", "alerts"], without=["channels"])
        try:
            web = replace(
                config.web,
                host=self.host or config.web.host,
                port=config.web.port if self.port is None else self.port,
                token=config.web.token or os.environ.get(TOKEN_VARIABLE) or None,
            )
        except ValueError as error:
            raise MonitorError(f"{TOKEN_VARIABLE} is wrong: {error}.") from None
        for host in web.host, urlsplit(web.public_url or "").hostname:
            if host is not None and not is_loopback(host) and not web.token:
                raise MonitorError(
                    f"Other machines could reach the pages at {host}, so they need a token. "
                    f"Set {TOKEN_VARIABLE}, or `web.token` in the config, to a long random text."
                )
        return replace(config, web=web)

    def _config_version(self) -> tuple[int, int] | None:
        try:
            status = self.config_path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_ip_address(host) and ip_address(host).is_loopback)


def is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
