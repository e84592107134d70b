"""One attempt to hand one message to one service."""

import asyncio
import logging
import re
from urllib.parse import unquote

from monitor.alerts.settings import Channel
from monitor.delivery.message import Message
from monitor.errors import MonitorError
from monitor.text.plain import one_line

LONGEST_ERROR = 400
# Apprise gives the service's own words only at debug level, among lines that hold tokens.
_SERVICE_SAID = re.compile(r"Response Details|(Socket|SMTP) Exception", re.IGNORECASE)
_URL_DELIMITERS = re.compile(r"[/:@?&=#]")


def send(channel: Channel, message: Message) -> None:
    """Raises a MonitorError with the service's own complaint, less anything from the channel's address."""
    address = channel.webhook or channel.apprise or ""
    try:
        if channel.webhook:
            error = asyncio.run(_post(address, message, channel.timeout_seconds))
        else:
            error = _notify(address, message, channel.timeout_seconds)
    except TimeoutError:
        error = f"no answer within {channel.timeout_seconds:g} seconds"
    except Exception as failure:  # whatever a library raises may quote the address
        error = f"{type(failure).__name__}: {failure}"
    if error:
        raise MonitorError(one_line(_redact(error, address))[:LONGEST_ERROR])


async def _post(url: str, message: Message, seconds: float) -> str | None:
    import aiohttp

    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=seconds), trust_env=True) as session,
        # A redirect would turn the POST into a GET, and the push would be lost unnoticed.
        session.post(url, json=message.payload, allow_redirects=False) as reply,
    ):
        if reply.status < 300:
            return None
        said = await reply.content.read(4 * LONGEST_ERROR)
        return f"HTTP {reply.status} {reply.reason}: {said.decode(errors='replace')}".strip(": ")


def _notify(url: str, message: Message, seconds: float) -> str | None:
    import apprise

    logger = logging.getLogger("apprise")
    logger.propagate = False
    logger.setLevel(logging.DEBUG)
    # Without a deadline Apprise stays on this thread, and no channel can exhaust a pool that all share.
    notifier = apprise.Apprise(asset=apprise.AppriseAsset(service_timeout=0))
    if not notifier.add(url):
        return "Apprise does not recognise this address; see github.com/caronc/apprise for the forms"
    for service in notifier:
        service.socket_connect_timeout = service.socket_read_timeout = seconds
    with notifier.notify(message.body, message.title, body_format="text", log_level=logging.DEBUG) as result:
        if result:
            return None
        said = [
            e.message
            for e in result.logs()
            if e.level not in ("DEBUG", "INFO") or _SERVICE_SAID.match(e.message)
        ]
        return " ".join(said) or "the service refused the message"


def _redact(text: str, address: str) -> str:
    """Any part of an address may be the secret: several services put their token where the host would be."""
    parts = {form for part in _URL_DELIMITERS.split(address)[1:] for form in (part, unquote(part))}
    for part in sorted(parts - {""}, key=len, reverse=True):
        pattern = re.escape(part) if len(part) >= 8 else rf"(?<!\w){re.escape(part)}(?!\w)"
        text = re.sub(pattern, "…", text)
    return text
