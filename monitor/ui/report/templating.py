"""What the templates can use. Feed text is escaped for the format on its way out, and nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, tzinfo
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from monitor.i18n import _
from monitor.i18n.templates import install_translations
from monitor.item import shortened
from monitor.records.brief import FRESH_HOURS, Brief, StarredBrief
from monitor.records.trends import Trend
from monitor.text.plain import one_line
from monitor.text.script import language, simplified
from monitor.text.wording import aside, counted, day_and_time, labelled, listed, month_day, sentences
from monitor.ui.report.charts import curve, ticks
from monitor.ui.trend_wording import UNNAMED, change, day_chart, trend_summary, zone_note
from monitor.ui.wording import language_lead

LONGEST_TEXT = 200
LONGEST_LINK = 1_000
TREND_BARS, TREND_PUBLISHERS, TREND_CARDS = 100, 15, 9

_zone: ContextVar[tzinfo | None] = ContextVar("zone", default=None)


@contextmanager
def times_in(zone: tzinfo | None) -> Iterator[None]:
    """For this thread. Elsewhere, and without a zone, times are the machine's."""
    token = _zone.set(zone)
    try:
        yield
    finally:
        _zone.reset(token)


def new_environment(*, autoescape: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("monitor.ui.report"),
        autoescape=autoescape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    install_translations(environment)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "text": short_line,
        "whole_text": whole_line,
        "trend_summary": trend_summary,
        "zone_note": zone_note,
        "address": _address,
        "lang": _language_tag,
        "clock": clock,
        "month_day": month_day,
        "dates": _dates,
        "counted": counted,
        "listed": listed,
        "sentences": lambda parts: Markup(sentences(str(escape(part)) for part in parts if part)),
        "curve": curve,
        "language_lead": language_lead,
    }
    environment.globals |= {
        "ticks": lambda start, end: list(ticks(start, end, _zone.get())),
        "day_chart": lambda trends: day_chart(trends, TREND_BARS),
        "aside": aside,
        "labelled": labelled,
        "change": change,
        "unnamed": lambda: _(UNNAMED),
        "most_publishers": TREND_PUBLISHERS,
        "most_cards": TREND_CARDS,
        "fresh_hours": FRESH_HOURS,
    }
    return environment


def asset(name: str, package: str = "monitor.ui.report") -> Markup:
    return Markup((files(package) / "templates" / name).read_text(encoding="utf-8"))


def whole_line(text: str) -> str:
    """A Sentence comes out in the current language."""
    return one_line(str(text))


def short_line(text: str) -> str:
    return shortened(whole_line(text), LONGEST_TEXT)


def _address(link: str | None) -> str:
    """A web link with nothing in it that could end an attribute or a Markdown link; else empty."""
    address = quote(link or "", safe="%/:?#&=+,;!$@~")
    is_web = address.lower().startswith(("http://", "https://"))
    return address if is_web and len(address) <= LONGEST_LINK else ""


def _language_tag(text: str) -> str:
    """Browsers choose the shapes of Chinese characters by it."""
    if language(text) == "en":
        return "en"
    return "zh-Hans" if simplified(text) == text else "zh-Hant"


def clock(time: datetime) -> str:
    return day_and_time(time.astimezone(_zone.get()))


def _dates(period: Brief | StarredBrief | Trend) -> str:
    start, end, last = clock(period.start), clock(period.end), period.end.astimezone(_zone.get())
    return _("{start} to {end} ({last:%Y, UTC%z})", start=start, end=end, last=last)
