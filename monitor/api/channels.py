"""Adding, removing and trying the channels that pushes go to."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from monitor.alerts.settings import Channel
from monitor.config import Config
from monitor.config.document import read_text, write_text
from monitor.config.editing import edited, written_list
from monitor.config.loading import config_from, load_config, resolved_address
from monitor.errors import MonitorError
from monitor.i18n import speaking
from monitor.i18n.locales import chosen_language
from monitor.records import Record

CHANNELS = "alerts", "channels"


@dataclass(frozen=True)
class ChannelCheck(Record):
    name: str
    error: str | None = None


def check_channels(config_path: Path, names: Sequence[str] = ()) -> Iterator[ChannelCheck]:
    """Send a test push to every channel, or to those named."""
    config = load_config(config_path)
    channels = {channel.name: channel for channel in config.alerts.channels}
    _check_names(config_path, names, list(channels))
    for name in names or channels:
        yield ChannelCheck(name, _error_of(channels[name], config))


def add_channel(
    config_path: Path,
    name: str,
    address: str,
    *,
    kinds: Sequence[str] = (),
    watchlists: Sequence[str] = (),
    test: bool = True,
) -> None:
    """With `test`, a channel is added only once it has taken a test push. No error holds the address."""
    text = read_text(config_path)
    config = config_from(text, config_path, only=["alerts", "fetch", "language"], without=["channels"])
    if name in _written_names(config_path):
        raise MonitorError(f"{config_path} has a channel named {name!r} already. Choose another --name.")
    try:
        resolved = resolved_address(address := address.strip())
        if "://" not in resolved:
            raise ValueError("an address looks like https://… or ntfys://…")
        key = "webhook" if resolved.startswith(("http://", "https://")) else "apprise"
        routes = {"kinds": list(kinds), "watchlists": list(watchlists)}
        entry = {"name": name, key: address} | {route: names for route, names in routes.items() if names}
        channel = TypeAdapter(Channel).validate_python(entry | {key: resolved})
        replace(config.alerts, channels=(channel,))  # which checks the names of its lists
    except ValueError as error:
        reason = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise MonitorError(f"Cannot add the channel: {str(reason).removeprefix('Value error, ')}.") from None
    if test and (failure := _error_of(channel, config)):
        raise MonitorError(f"The test push failed, so nothing was added: {failure}")
    text = edited(read_text(config_path), config_path, CHANNELS, add=[entry])
    write_text(config_path, text, has_secret=resolved == address)


def remove_channel(config_path: Path, name: str) -> None:
    text = read_text(config_path)
    config_from(text, config_path, only=["alerts"], without=["channels"])
    _check_names(config_path, [name], names := _written_names(config_path))
    write_text(config_path, edited(text, config_path, CHANNELS, remove=[names.index(name)]))


def _written_names(config_path: Path) -> list[str]:
    return [str(entry.get("name")) for entry in written_channels(config_path)]


def written_channels(config_path: Path) -> list[dict[str, Any]]:
    """They are not loaded, so the secrets in their addresses need not be set."""
    entries = written_list(config_path, CHANNELS)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        load_config(config_path, only=["alerts"])  # which names the mistake
    return entries


def _check_names(config_path: Path, names: Sequence[str], known: Sequence[str]) -> None:
    if not known:
        raise MonitorError(f"{config_path} has no channels. Add one with `monitor notify add`.")
    if unknown := set(names) - set(known):
        raise MonitorError(f"No channel is named {min(unknown)!r}. {config_path} has: {', '.join(known)}.")


def _error_of(channel: Channel, config: Config) -> str | None:
    from monitor.delivery.channels import Connection  # reading the config does without them
    from monitor.delivery.message import compose_test

    with speaking(chosen_language(channel.language, config.language)):
        message = compose_test(channel.name, time.time(), config.alerts.zone())
    with closing(Connection(channel, config.fetch.proxy)) as connection:
        failure = connection.send(message)
    return failure.error if failure else None
