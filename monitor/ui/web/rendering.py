"""Filling the pages' templates, which build on the report's."""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import accumulate
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader

from monitor.config.web import topic_page
from monitor.i18n import _
from monitor.records.news import TopicSummary
from monitor.records.status import Status
from monitor.records.stories import StorySummary
from monitor.text.wording import duration, label
from monitor.ui.report.templating import asset, clock, new_environment
from monitor.ui.web.visit import HTML, Visit, WebReply
from monitor.ui.wording import coarsened

_PACKAGE = "monitor.ui.web"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def rendered(template: str, visit: Visit, content_type: str = HTML, /, **values: object) -> WebReply:
    text = _environment().get_template(template).render(values, visit=visit, root=visit.root)
    return WebReply(_NOT_IN_XML.sub("", re.sub(r"\n\s+", "\n", text)), content_type)


@cache
def assets() -> dict[str, WebReply]:
    """By their names."""
    style = asset("report.css") + asset("web.css", _PACKAGE)
    scripts = [*map(asset, ["matching.js", "highlight.js", "map.js"]), asset("web.js", _PACKAGE)]
    return {
        "style.css": WebReply(style, "text/css"),
        "script.js": WebReply("".join(scripts), "text/javascript"),
        "icon.svg": WebReply(asset("icon.svg", _PACKAGE), "image/svg+xml"),
    }


def compile_templates() -> None:
    """Or the first reader of each page would wait for it."""
    for name in _environment().list_templates(["html", "xml"]):
        _environment().get_template(name)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _environment() -> Environment:
    environment = new_environment(autoescape=True)
    assert environment.loader
    environment.loader = ChoiceLoader([PackageLoader(_PACKAGE), environment.loader])
    environment.filters |= {"when": _when, "duration": duration, "running_total": _running_total}
    environment.filters["in_path"] = lambda name: quote(name, safe="")
    environment.tests["story"] = lambda row: isinstance(row, StorySummary)
    environment.globals |= {
        "label": label,
        "topic_page": topic_page,
        "growth": _growth,
        "edition": fingerprint("".join(each.body for each in assets().values())),
    }
    return environment


def _when(time: datetime, status: Status) -> str:
    """Without a daemon, "now" is the newest item's time, and an age would mislead."""
    age = status.now - time
    if status.running and age < timedelta(days=1):
        return _("{length} ago", length=duration(age.total_seconds()))
    return clock(time)


def _growth(topic: TopicSummary, now: datetime, steps: int) -> tuple[list[int], datetime, datetime]:
    """Its running total, with the start and the end of that. Its last day is shown up to now."""
    end = max(topic.times[-1], now if now - topic.times[-1] < timedelta(days=1) else topic.updated)
    start = min(topic.times[0] - (end - topic.times[0]) / 20, end - timedelta(hours=1))
    return _running_total(topic.growth(start, end, steps), steps), start, end


def _running_total(counts: Sequence[int], steps: int) -> list[int]:
    return list(accumulate(coarsened(counts, steps), initial=0))
