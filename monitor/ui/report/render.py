"""Filling the report's templates."""

import base64
import hashlib
import html
import re
from collections.abc import Sequence

from markupsafe import Markup

from monitor.records.brief import Brief, ListedTopic, MappedNews, StarredBrief
from monitor.records.trends import Trend
from monitor.text.matching.browser import tables_for
from monitor.ui.report.map_drawing import MapDrawing, Region
from monitor.ui.report.templating import asset, new_environment, short_line, whole_line
from monitor.ui.wording import coarsened, sparkline

SPARK = 16
_TAG = re.compile("<[^>]*>")
# Besides markup: what some viewers turn into a link, a mention or a formula.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&@$]|:(?=//)|(?<=www)\.")

ReportSubject = Brief | StarredBrief | Sequence[Trend]


def render_html(subject: ReportSubject, title: str) -> str:
    script = Markup().join(map(asset, ["matching.js", "highlight.js", "map.js", "report.js"]))
    environment = new_environment(autoescape=True)
    name, context = _layout(subject)
    body = environment.get_template(f"{name}.html").render(context, title=title)
    return environment.get_template("report.html").render(
        title=title,
        period=context["period"],
        body=Markup(body),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=asset("report.css"),
        matching=tables_for(html.unescape(" ".join(dict.fromkeys(_TAG.split(body))))),
    )


def render_markdown(subject: ReportSubject, title: str) -> str:
    environment = new_environment(autoescape=False)
    environment.filters |= {
        "text": lambda text: _MARKDOWN.sub(r"\\\g<0>", short_line(text)),
        "whole_text": lambda text: _MARKDOWN.sub(r"\\\g<0>", whole_line(text)),
        "sparkline": lambda arrivals: sparkline(coarsened(arrivals, SPARK)),
        "topics_in": _topics_in,
    }
    name, context = _layout(subject)
    return environment.get_template(f"{name}.md").render(context, title=title)


def _layout(subject: ReportSubject) -> tuple[str, dict[str, object]]:
    """The name of its templates, and what they are given."""
    if isinstance(subject, Brief):
        drawing = subject.mapped and MapDrawing(subject.mapped.map)
        return "body", vars(subject) | {"period": subject, "drawing": drawing}
    if isinstance(subject, StarredBrief):
        return "picks", {"period": subject}
    return "trends", {"trends": subject, "period": subject[0]}


def _topics_in(mapped: MappedNews, region: Region) -> list[ListedTopic]:
    """The most widely reported first, and among equals those of the fullest cell."""
    cells = sorted(region.cells, key=lambda cell: -cell.node.size)
    topics = (topic for cell in cells for topic in mapped.topics[cell.node.id])
    return sorted(topics, key=lambda topic: len(topic.reports), reverse=True)
