"""What a push says."""

import re
from datetime import UTC, datetime, tzinfo
from typing import Any, NamedTuple
from urllib.parse import quote

from monitor.alerts.alert import Alert
from monitor.item import shortened
from monitor.text.plain import one_line

# Small enough that the tightest service (WeCom, 2,048 bytes) keeps the last line, the topic's id.
LONGEST_TITLE = 160
LONGEST_DETAIL = 200
LINK_BYTES = 800

# Some chat services read mentions and markup even in plain text, and each escapes them in its own way.
# Look-alikes are inert in all of them.
_LOOK_ALIKES = {
    "<": "＜",
    ">": "＞",
    "@": "＠",
    "*": "＊",
    "`": "ˋ",
    "](": "] (",
    "__": "＿＿",
    "~~": "～～",
    "||": "‖",
}
_MARKUP = re.compile("|".join(map(re.escape, _LOOK_ALIKES)))


class Message(NamedTuple):
    title: str
    body: str
    payload: dict[str, Any]  # for a webhook


def compose(alert_id: int, alert: Alert, zone: tzinfo | None) -> Message:
    evidence = alert.evidence
    title = _inert(alert.title, LONGEST_TITLE)
    lines = [_inert(evidence["summary"], LONGEST_DETAIL)]
    if evidence.get("first"):
        lines.append(f"First: {_inert(evidence['first'], 60)}")
    lines += [_inert(detail, LONGEST_DETAIL) for detail in evidence.get("details", ())]
    links = _safe_links(evidence.get("links", []))
    topic = f" · topic {alert.topic}" if alert.topic is not None else ""
    lines += [*links, f"{alert.kind}{topic} · {datetime.fromtimestamp(alert.at, zone):%b %d %H:%M}"]
    body = "\n".join(lines)
    payload = {
        "id": alert_id,
        "kind": alert.kind,
        "topic": alert.topic,
        "at": datetime.fromtimestamp(alert.at, UTC).isoformat(),
        "title": alert.title,
        "summary": evidence["summary"],
        "first": evidence.get("first"),
        "publishers": evidence.get("publishers", []),
        "watchlists": evidence.get("watchlists", []),
        "links": links,
        "text": f"{title}\n{body}",
    }
    return Message(title, body, payload)


def compose_test(channel: str, now: float, zone: tzinfo | None) -> Message:
    """Its id is new each time and no alert's, so a receiver that drops repeats lets it through."""
    evidence = {"summary": f"The channel {channel} works."}
    return compose(-round(now), Alert("test", now, "A test from monitor", evidence), zone)


def _inert(text: str, limit: int) -> str:
    text = shortened(one_line(text), limit)
    return _MARKUP.sub(lambda match: _LOOK_ALIKES[match[0]], text)


def _safe_links(links: list[str]) -> list[str]:
    """The first link, and those of the others that fit."""
    kept: list[str] = []
    for link in links:
        link = quote(link, safe="%/:?#&=+,;!$")
        if re.match("https?://", link, re.IGNORECASE) and (
            not kept or sum(map(len, [*kept, link])) <= LINK_BYTES
        ):
            kept.append(link)
    return kept
