"""Sending through Apprise, in a worker process.

Apprise has no setting for a proxy and no deadline, and does not pass on a service's answer. So its requests
are made to take our route, by a change to the requests library that only that process sees.
"""

import logging
import re
from dataclasses import replace
from typing import Any

import apprise
import requests
from apprise.plugins.email import NotifyEmail

from monitor.delivery.failure import Failure
from monitor.delivery.web import LONGEST_ANSWER, Route, judge, unreached
from monitor.text.sentences import Sentence

SMTPS_PORT = 465
# Apprise gives a mail server's own words only at debug level, among lines that hold tokens.
_SERVER_SAID = re.compile(r"(Socket|SMTP) Exception", re.IGNORECASE)
_UNKNOWN = Sentence("unknown_service")
_NAME_THE_SERVER = Sentence("name_the_server")


class _WatchedRoute(Route):
    """Remembers what was wrong with the last request."""

    def __init__(self, proxy: str | None, seconds: float) -> None:
        super().__init__(proxy)
        self._seconds = seconds
        self.failure: Failure | None = None

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        try:
            reply = super().send(request, *args, **options)
        except requests.RequestException as error:
            self.failure = unreached(error, self._seconds)
            raise
        # This only explains a failure. Apprise decides, since it knows each service's own signs of success.
        body = reply.content[:LONGEST_ANSWER]
        self.failure = judge(reply, body, "code" if b'"code"' in body else None) or self.failure
        if reply.status_code in (301, 302, 303) and request.method != "GET":
            raise requests.TooManyRedirects  # it would be followed with a GET, without the message
        return reply


def notify(url: str, title: str, body: str, proxy: str | None, seconds: float) -> Failure | None:
    route = _WatchedRoute(proxy, seconds)
    requests.sessions.HTTPAdapter = lambda: route  # type: ignore[assignment, misc]
    logging.getLogger("apprise").setLevel(logging.DEBUG)
    notifier = apprise.Apprise(asset=apprise.AppriseAsset(service_timeout=0))  # so it stays on this thread
    if not notifier.add(url):
        return Failure("", "address", advice=_UNKNOWN)
    advice = ""
    for service in notifier:
        service.socket_connect_timeout = service.socket_read_timeout = seconds
        service.optional = False  # or a failure would count as sent
        if isinstance(service, NotifyEmail):
            if service.port == SMTPS_PORT and not re.search("[?&]mode=", url):
                service.secure_mode = "ssl"  # that port never speaks first, so STARTTLS would hang
            if service.smtp_host == service.host and not re.search("[?&]smtp=", url):
                advice = _NAME_THE_SERVER
    with notifier.notify(body, title, body_format="text", log_level=logging.DEBUG) as result:
        if result:
            return None
        lines = [
            e.message
            for e in result.logs()
            if e.level not in ("DEBUG", "INFO") or _SERVER_SAID.match(e.message)
        ]
    failure = route.failure or Failure(" ".join(lines) or Sentence("refused"), "unknown")
    return replace(failure, advice=advice) if advice else failure
