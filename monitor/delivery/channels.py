"""One attempt to hand one message to one service."""

import re
import zlib
from dataclasses import replace
from urllib.parse import unquote

from monitor.alerts.settings import Channel
from monitor.delivery.bots import bot_at
from monitor.delivery.failure import Failure
from monitor.delivery.message import Message
from monitor.system.worker import Overdue, Worker, WorkerError
from monitor.text.plain import one_line
from monitor.text.sentences import Sentence, edited

LONGEST_ERROR = 400
# Apprise may make several requests for one message, after its process has started.
APPRISE_TIMEOUTS = 3
APPRISE_START_SECONDS = 30
_URL_DELIMITERS = re.compile(r"[/:@?&=#]")


class Connection:
    """The way to one channel. Apprise gets a process at the first message, which lasts until `close`."""

    def __init__(self, channel: Channel, default_proxy: str | None) -> None:
        self.channel, self.default_proxy = channel, default_proxy
        self._proxy = channel.proxy or default_proxy
        self._address = channel.webhook or channel.apprise or ""
        self._bot = bot_at(self._address)
        self._worker = Worker()

    def close(self) -> None:
        self._worker.stop()

    @property
    def takes_data(self) -> bool:
        """Whether a program is at the other end, and not a person."""
        return bool(self.channel.webhook) and not self._bot

    @property
    def address_check(self) -> int:
        return zlib.crc32(f"{self._address} {self._proxy}".encode(errors="replace")) & 0xFFFF

    def send(self, message: Message) -> Failure | None:
        """A failure has the service's own complaint, less anything from the channel's address."""
        failure = self._attempt(message, self.channel.timeout_seconds)
        if failure is None:
            return None
        said, advice = edited(failure.error, self._harmless), failure.advice
        error = Sentence("advised", error=said, advice=advice) if said and advice else said or advice
        return replace(failure, error=error, advice="")

    def _harmless(self, text: str) -> str:
        return one_line(_redact(text, self._address, self._proxy or ""))[:LONGEST_ERROR].rstrip(".")

    def _attempt(self, message: Message, seconds: float) -> Failure | None:
        if self._bot or self.channel.webhook:
            from monitor.delivery.web import post  # most polls push nothing

            if bot := self._bot:
                return post(bot.url, bot.payload(message.text), self._proxy, seconds, bot.receipt)
            return post(self._address, message.payload, self._proxy, seconds, None)
        deadline = APPRISE_START_SECONDS + APPRISE_TIMEOUTS * seconds
        arguments = self._address, message.title, message.body, self._proxy, seconds
        try:
            return self._worker.submit(_notify, *arguments, seconds=deadline).result()
        except WorkerError as error:
            said = Sentence("apprise_failed", reason=str(error))
            return Failure(said, "passing" if isinstance(error, Overdue) else "unknown")


def _notify(url: str, title: str, body: str, proxy: str | None, seconds: float) -> Failure | None:
    from monitor.delivery.services import notify  # only the child loads Apprise

    return notify(url, title, body, proxy, seconds)


def _redact(text: str, *addresses: str) -> str:
    """Any part of an address may be the secret: several services put their token where the host would be."""
    parts = {part for address in addresses for part in _URL_DELIMITERS.split(address)[1:]}
    for part in sorted((parts | set(map(unquote, parts))) - {""}, key=len, reverse=True):
        pattern = re.escape(part) if len(part) >= 8 else rf"(?<!\w){re.escape(part)}(?!\w)"
        text = re.sub(pattern, "…", text)
    return text
