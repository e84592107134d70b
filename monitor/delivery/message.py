"""What a push says: one alert, or a long queue of them folded into one message."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import tzinfo
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import quote

from monitor.config.web import topic_page
from monitor.i18n import _
from monitor.item import shortened
from monitor.records import moment
from monitor.records.digest import by_heading
from monitor.records.news import DigestLine, Evidence, StoredAlert, StoryLabel
from monitor.text.plain import one_line
from monitor.text.sentences import Sentence
from monitor.text.wording import aside, counted, label, listed, story_mention, topic_mention

MOST_BYTES = 2000  # of a whole message: WeCom takes 2,048 bytes, and Discord 2,000 characters
MOST_FOLDED = 50
LONGEST_TITLE = 160
LONGEST_DETAIL = 200
SHORTEST_DETAIL = 50
LONGEST_NAME = 60
LONGEST_LINE = 100  # of a digest
MOST_IN_PART = 20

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
# In a link, only what no address may hold, and what would make a mention or a link of its own.
_UNSAFE_IN_LINK = re.compile(r"""[\s\x00-\x1f<>"`]|(?<=\])\(|@(?=(everyone|here|channel|all)\b)""")


class Message(NamedTuple):
    title: str
    body: str
    fields: dict[str, Any]  # the same as data, which is English in every language
    alerts: tuple[int, ...]  # the ids of those that it tells of

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.body}"

    @property
    def payload(self) -> dict[str, Any]:
        """For a webhook."""
        return self.fields | {"text": self.text}

    @property
    def fits(self) -> bool:
        return len(self.text.encode(errors="replace")) <= MOST_BYTES


def compose(
    alert: StoredAlert, zone: tzinfo | None, story: StoryLabel | None = None, site: str | None = None
) -> Message:
    """To fit, it gives up the later links, then the ends of its details, then whole details and links.

    With the address of the web pages, its first link is to its topic's page.
    """
    if alert.kind == "digest":
        return _digest(alert, zone, site)
    title, data = _inert(alert.title, LONGEST_TITLE), _data(alert, site)
    head = [_inert(alert.summary, LONGEST_DETAIL)]
    if alert.first:
        head.append(_("First: {publisher}", publisher=_inert(alert.first, LONGEST_NAME)))
    if story:
        head.append(story_mention(story.id, _inert(story.name, LONGEST_NAME)))
        data |= {"story": story.id, "story_name": story.name}
    topic = f" · {topic_mention(alert.topic)}" if alert.topic is not None else ""
    foot = f"{label('kind', alert.kind)}{topic} · {_time(alert, zone)}"
    details, links, length = list(alert.evidence.details), _links(alert, site), LONGEST_DETAIL
    while True:
        left_out = len(alert.evidence.details) - len(details)
        more = [_("and {n} more: monitor alerts lists them", n=left_out)] if left_out else []
        lines = [*head, *(_inert(detail, length) for detail in details), *more, *links, foot]
        message = Message(title, "\n".join(lines), data, (alert.id,))
        if message.fits or not (links or details):
            return message
        if len(links) > 1 or not details:
            links.pop()
        elif length > SHORTEST_DETAIL:
            length //= 2
        else:
            details.pop()


def _digest(alert: StoredAlert, zone: tzinfo | None, site: str | None) -> Message:
    """To fit, it gives up its links, and then the last lines of whichever part is longest."""
    parts, data = by_heading(alert.evidence.lines), _data(alert, site)
    data["lines"] = [line.to_json() for line in alert.evidence.lines]
    shown = {heading: min(len(lines), MOST_IN_PART) for heading, lines in list(parts.items())[:MOST_FOLDED]}
    with_links = True
    while True:
        body = []
        for heading, count in shown.items():
            lines = parts[heading]
            name, share = _inert(heading, LONGEST_NAME), _("{shown} of {all}", shown=count, all=len(lines))
            body.append(aside(name, share) if count < len(lines) else name)
            body += [*(_digest_line(line, with_links) for line in lines[:count]), ""]
        if left_out := len(alert.evidence.lines) - sum(shown.values()):
            body.append(_("and {n} more: monitor digest --all --since 1d", n=left_out))
        body += [site] if site else []
        body.append(f"{label('kind', 'digest')} · {_time(alert, zone)}")
        message = Message(str(alert.title), "\n".join(body), data, (alert.id,))
        if message.fits:
            return message
        longest = max(reversed(shown), key=shown.__getitem__)
        if with_links:
            with_links = False
        elif shown[longest] > 1:
            shown[longest] -= 1
        else:
            del shown[longest]


def _digest_line(line: DigestLine, with_link: bool) -> str:
    title = f"• {_inert(line.title, LONGEST_LINE)}"
    if line.publishers > 1:
        title = aside(title, counted(line.publishers, "publisher"))
    links = _safe_links([line.url] if with_link and line.url else [])
    return "\n".join([title, *links])


def fold(
    queue: Sequence[StoredAlert], zone: tzinfo | None, *, one_kind: bool, site: str | None = None
) -> Message | None:
    """As many from the head of a queue as fit with every headline shown. None if that is only one.

    An alert without a topic has its news in its details, so it is never folded.
    """
    alerts = list(takewhile(lambda alert: alert.topic is not None, queue))
    if one_kind:  # a program may act on `kind`
        alerts = [alert for alert in alerts if alert.kind == alerts[0].kind]
    for count in range(len(alerts), 1, -1):
        for with_links in True, False:
            if (message := _folded(alerts[:count], zone, with_links, site)).fits:
                return message
    return None


def _folded(
    alerts: Sequence[StoredAlert], zone: tzinfo | None, with_links: bool, site: str | None
) -> Message:
    repeats, lines = Counter(alert.title for alert in alerts), []
    for alert in alerts:
        if times := repeats.pop(alert.title, 0):
            how_often = f" ×{times}" if times > 1 else ""
            headline = f"• {_inert(alert.title, LONGEST_TITLE)}{how_often}"
            lines.append(_("{title} (topic {topic})", title=headline, topic=alert.topic))
            lines += _links(alert, site)[:with_links]
    lines += [site] if site and not with_links else []
    kinds = listed(dict.fromkeys(label("kind", alert.kind) for alert in alerts))
    period = _("{start} to {end}", start=_time(alerts[0], zone), end=_time(alerts[-1], zone))
    lines.append(f"{kinds} · {period}")
    title = _("{n:,} alerts at once", n=len(alerts))
    # It has the form of the newest alert, for a program that expects one, and all the others' data.
    headlines = "; ".join(_all_of([alert.title] for alert in alerts))
    evidence = Evidence(
        f"{len(alerts):,} alerts at once: {headlines}",
        publishers=_all_of(alert.publishers for alert in alerts),
        first=alerts[-1].first,
        links=_all_of(alert.links for alert in alerts),
        watchlists=_all_of(alert.watchlists for alert in alerts),
    )
    whole = replace(alerts[-1], title=headlines, evidence=evidence)
    data = _data(whole, site) | {"folded": [_data(alert, site) for alert in alerts]}
    return Message(title, "\n".join(lines), data, tuple(alert.id for alert in alerts))


def compose_test(channel: str, now: float, zone: tzinfo | None) -> Message:
    """Its id is new each time and no alert's, so a receiver that drops repeats lets it through."""
    alert = StoredAlert(
        id=-round(now),
        kind="test",
        topic=None,
        at=moment(now),
        title=Sentence("test"),
        items=(),
        push=True,
        read=False,
        evidence=Evidence(Sentence("channel_works", name=channel)),
    )
    return compose(alert, zone)


def _data(alert: StoredAlert, site: str | None) -> dict[str, Any]:
    return alert.to_json() | ({"page": topic_page(site, alert.topic)} if site else {})


def _links(alert: StoredAlert, site: str | None) -> list[str]:
    return _safe_links([topic_page(site, alert.topic), *alert.links] if site else alert.links)


def _inert(text: str, limit: int) -> str:
    text = shortened(one_line(str(text)), limit)
    return _MARKUP.sub(lambda match: _LOOK_ALIKES[match[0]], text)


def _safe_links(links: Iterable[str]) -> list[str]:
    web = (link for link in links if re.match("https?://", link, re.IGNORECASE))
    return [_UNSAFE_IN_LINK.sub(lambda match: quote(match[0]), link) for link in web]


def _time(alert: StoredAlert, zone: tzinfo | None) -> str:
    return _("{time:%b %d %H:%M}", time=alert.at.astimezone(zone))


def _all_of(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))
