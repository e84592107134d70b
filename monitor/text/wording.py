"""Numbers, times and lists in words, in the current language."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Literal
from unicodedata import east_asian_width

from monitor.i18n import NP_, _, ngettext, pgettext
from monitor.item import DAY, HOUR

LabelGroup = Literal["section", "standing", "kind", "part", "state", "outcome", "amount", "weekday", "daemon"]

LABELS: dict[LabelGroup, tuple[str, ...]] = {
    "section": NP_(
        "section", "politics", "world", "business", "technology", "science", "society", "sport",
        "entertainment",
    ),
    "standing": NP_("standing", "emerging", "new", "running", "backlog", "dismissed"),
    "kind": NP_(
        "kind", "emerging", "rising", "watch", "escalation", "follow", "backlog", "digest", "health", "test"
    ),
    "part": NP_("part", "biggest", "new", "followed"),
    "state": NP_("state", "failing", "gone", "stale", "waiting", "ok", "retrying"),
    "outcome": NP_("outcome", "waiting", "refused", "sent", "failed", "closed", "failing", "not sent"),
    "amount": NP_("amount", "none", "less", "usual", "more"),
    "weekday": NP_("weekday", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"),
    "daemon": NP_("daemon", "running", "not running"),
}  # fmt: skip
_COUNTED: dict[str, Callable[[int], str]] = {
    "alert": lambda n: ngettext("{n:,} alert", "{n:,} alerts", n),
    "attempt": lambda n: ngettext("{n:,} attempt", "{n:,} attempts", n),
    "day": lambda n: ngettext("{n:,} day", "{n:,} days", n),
    "failing feed": lambda n: ngettext("{n:,} failing feed", "{n:,} failing feeds", n),
    "feed": lambda n: ngettext("{n:,} feed", "{n:,} feeds", n),
    "headline": lambda n: ngettext("{n:,} headline", "{n:,} headlines", n),
    "hit": lambda n: ngettext("{n:,} hit", "{n:,} hits", n),
    "hour": lambda n: ngettext("{n:,} hour", "{n:,} hours", n),
    "item": lambda n: ngettext("{n:,} item", "{n:,} items", n),
    "minute": lambda n: ngettext("{n:,} minute", "{n:,} minutes", n),
    "other": lambda n: ngettext("{n:,} other", "{n:,} others", n),
    "publisher": lambda n: ngettext("{n:,} publisher", "{n:,} publishers", n),
    "report": lambda n: ngettext("{n:,} report", "{n:,} reports", n),
    "row": lambda n: ngettext("{n:,} row", "{n:,} rows", n),
    "topic": lambda n: ngettext("{n:,} topic", "{n:,} topics", n),
    "unread alert": lambda n: ngettext("{n:,} unread alert", "{n:,} unread alerts", n),
}


def counted(number: int, noun: str) -> str:
    return _COUNTED[noun](number)


def items_from(items: int, publishers: int) -> str:
    told, by = counted(items, "item"), counted(publishers, "publisher")
    return _("{items} from {publishers}", items=told, publishers=by)


def listed(names: Iterable[str]) -> str:
    return pgettext("between names", ", ").join(map(str, names))


def clauses(parts: Iterable[str]) -> str:
    return pgettext("between clauses", "; ").join(str(part).removesuffix("。") for part in parts)


def sentences(parts: Iterable[str]) -> str:
    """Chinese puts no space after a full stop."""
    return "".join(part if part.endswith("。") else f"{part} " for part in map(str, parts)).rstrip()


def aside(text: str, remark: object) -> str:
    return _("{text} ({remark})", text=text, remark=remark)


def labelled(name: str, text: object) -> str:
    return _("{name}: {text}", name=name, text=text)


def month_day(day: date) -> str:
    return _("{day:%b} {day.day}", day=day)


def day_and_time(time: datetime) -> str:
    """In the zone that it has."""
    return _("{time:%b} {time.day}, {time:%H:%M}", time=time)


def label(group: LabelGroup, code: str) -> str:
    """A code as people read it. In English that is the code itself."""
    return pgettext(group, code)


def duration(seconds: float) -> str:
    if seconds < 2 * HOUR:
        return counted(max(1, round(seconds / 60)), "minute")
    if seconds < 2 * DAY:
        return counted(round(seconds / HOUR), "hour")
    return counted(round(seconds / DAY), "day")


def feed_label(publisher: str, address: str) -> str:
    """How a feed is named to people: BBC (feeds.bbci.co.uk#1)."""
    return address if publisher in (address, address.partition("#")[0]) else aside(publisher, address)


def padded(text: str, width: int) -> str:
    """To so many terminal cells, of which a Chinese character takes two."""
    return text.ljust(width - sum(east_asian_width(character) in "WF" for character in text))


def mention(scope: str, number: int) -> str:
    return _("story {story}", story=number) if scope == "story" else topic_mention(number)


def topic_mention(topic: int) -> str:
    return _("topic {topic}", topic=topic)


def story_mention(story: int, name: str) -> str:
    return _("Part of story {story}: {name}", story=story, name=name)
