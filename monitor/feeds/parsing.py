"""From a reply's bytes to plain entries: RSS, RDF, Atom and JSON Feed."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, time
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import feedparser
from selectolax.lexbor import LexborHTMLParser

from monitor.feeds.addresses import web_link
from monitor.feeds.dates import CHINA, names_a_time
from monitor.feeds.entry import Entry, FeedError, Listing, WebPage
from monitor.feeds.localised_dates import DateReader
from monitor.feeds.markup import first_tags, headline, html_headline, html_lead, literal, plain_lead
from monitor.feeds.xml_limits import ENTRY_START, check_entry_count, check_xml
from monitor.feeds.xml_tidying import mend, own_fields_only
from monitor.item import DAY
from monitor.text.encodings import declared_codec, decode
from monitor.text.plain import one_line
from monitor.text.script import language
from monitor.text.sentences import Sentence

# In characters. Longer text is cut.
MAX_TITLE = 500
MAX_SUMMARY = 2000
MAX_NAME = 100
MAX_CATEGORIES = 20

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json")
_BLANK = "\ufeff \t\r\n\f\v"
_HTML = re.compile(r"<(!doctype\s+html|html|head|body|script|meta)\b", re.IGNORECASE)
_ROOT = re.compile(rb"<\w[^<>]*>")
_ESCAPED_AMPERSAND = re.compile(r"&(amp|#0*38|#x0*26);")
_CUT_CDATA = re.compile(r"[^\x00-\x7f]\]>(?=\s*</)")  # half of a two-byte character has swallowed a `]`


@dataclass(frozen=True, slots=True)
class _Fields:
    """An entry in the same terms for every format, with its text already plain."""

    title: str
    summary: str
    links: list[str]  # the first sound one is taken
    guid: str
    date: str
    source: str = ""
    source_link: str = ""
    author: str = ""
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Document:
    title: str
    site_link: str
    language: str
    entries: list[_Fields]


def parse_feed(body: bytes, url: str, content_type: str = "", timezone: str | None = None) -> Listing:
    """`url` is where the body came from. Raises FeedError unless it is a feed within the limits."""
    codec = declared_codec(body, content_type)
    if not (text := decode(body, codec).lstrip(_BLANK)):
        raise FeedError(Sentence("empty"))
    base = urlsplit(url)._replace(query="").geturl()  # so that no link inherits a token
    if text.startswith(("{", "[")):
        document = _read_json(text)
    elif codec == "cp1252":  # feedparser itself turns Latin-1 into that, and mends UTF-8 that is so labelled
        document = _read_xml(decode(body, "latin-1").lstrip(_BLANK), base)
    elif not codec.startswith("utf"):
        document = _read_xml(_CUT_CDATA.sub("\ufffd]]>", text), base)
    else:
        document = _read_xml(text, base)
    headlines = [fields.title or fields.summary for fields in document.entries]
    if 2 * sum(map(_is_garbled, headlines)) > len(headlines):
        raise FeedError(Sentence("encoding", codec=codec))
    chinese = document.language.lower().startswith("zh") or language(" ".join(headlines[:20])) == "zh"
    zone = ZoneInfo(timezone) if timezone else CHINA if chinese else UTC
    dates = DateReader(zone, document.language, (fields.date for fields in document.entries))
    entries = [_entry(fields, base, dates) for fields in document.entries]
    return Listing(document.title[:MAX_TITLE], entries, web_link(document.site_link, base))


def _is_garbled(text: str) -> bool:
    return text.count("\ufffd") > max(3, len(text) // 4)


def _entry(fields: _Fields, base: str, dates: DateReader) -> Entry:
    published = dates.read(fields.date) or 0
    return Entry(
        fields.title[:MAX_TITLE].rstrip(),
        fields.summary[:MAX_SUMMARY].rstrip(),
        next(filter(None, (web_link(link, base) for link in fields.links)), None),
        fields.guid.strip() or None,
        published if published > DAY else None,  # 1970-01-01 stands for "unknown"
        not names_a_time(fields.date),
        published > DAY and datetime.fromtimestamp(published, dates.zone).time() == time.min,
        fields.source[:MAX_NAME].rstrip() or None,
        web_link(fields.source_link),
        fields.author[:MAX_NAME].rstrip() or None,
        tuple(name[:MAX_NAME] for name in fields.categories[:MAX_CATEGORIES] if name),
    )


def _read_xml(text: str, base: str) -> _Document:
    mended = mend(text)
    check_xml(mended.encode(errors="replace"))
    body = own_fields_only(mended).encode(errors="replace")
    if parsed := _feedparser(body):
        if not parsed.entries and not parsed.version:
            raise _not_a_feed(text, base)
        about, entries = parsed.feed, parsed.entries
    else:
        about, entries = {}, _entries_one_by_one(body)
    check_entry_count(len(entries))
    is_atom = bool(parsed) and parsed.version.startswith("atom")
    return _Document(
        _title(about, is_atom),
        next(iter(_links(about)), ""),
        _string(about, "language"),
        [_xml_fields(entry, is_atom) for entry in entries],
    )


def _feedparser(body: bytes) -> Any:
    """None if feedparser trips, as it does over some misplaced tags."""
    headers = {"content-type": "application/xml; charset=utf-8"}
    try:
        return feedparser.parse(
            BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
        return None


def _entries_one_by_one(body: bytes) -> list[Any]:
    """Parse each entry as a feed of its own, so that only the bad one is lost."""
    head, *pieces = ENTRY_START.split(body)
    opening = head[: root.end()] if (root := _ROOT.search(head)) else head
    parsed = (_feedparser(opening + piece) for piece in pieces)
    if entries := [entry for one in parsed if one for entry in one.entries]:
        return entries
    raise FeedError(Sentence("broken_xml"))


def _xml_fields(entry: Any, is_atom: bool) -> _Fields:
    source = entry.get("source")
    texts = [entry.get("summary_detail"), *entry.get("content", [])]
    leads = ((html_lead if _is_html(text) else plain_lead)(_string(text, "value")) for text in texts)
    return _Fields(
        _title(entry, is_atom) or headline(_string(entry, "spare_title")),
        next(filter(None, leads), "") or html_lead(_string(entry, "spare_summary")),
        _links(entry),
        _string(entry, "id"),
        _string(entry, "published", "updated", "created"),
        literal(_string(source, "title") or _string(entry, "news_source")),
        _string(source, "href", "link"),
        literal(_string(entry.get("author_detail"), "name")),
        tuple(_string(tag, "label", "term") for tag in entry.get("tags", [])),
    )


def _title(record: Any, is_atom: bool) -> str:
    detail = record.get("title_detail")
    text = _string(detail, "value")
    if not is_atom:
        return headline(text)
    return html_headline(text) if _is_html(detail) else literal(text)


def _is_html(detail: Any) -> bool:
    return "html" in _string(detail, "type")


def _links(record: Any) -> list[str]:
    """The best first: its pages in order, a GUID that is an address, then a file that it carries."""
    pages, others, files = list[str](), list[str](), list[str]()
    for link in record.get("links", []):
        if link.get("rel") == "alternate":
            (pages if _is_html(link) else others).append(_string(link, "href"))
        elif link.get("rel") == "enclosure" and not _string(link, "type").startswith("image"):
            files.append(_string(link, "href"))
    guid = _string(record, "id")  # feedparser copies it to a missing link, unless it is marked as none
    permalink = web_link(guid) if record.get("link") in (guid, "") else None
    links = [_string(record, "feedburner_origlink"), *pages, permalink, *others, *files]
    return [_ESCAPED_AMPERSAND.sub("&", link) for link in links if link]


def _read_json(text: str) -> _Document:
    try:
        feed = json.loads(text, strict=False, parse_int=str, parse_float=str)
    except RecursionError:
        raise FeedError(Sentence("deep_json")) from None
    except ValueError as error:
        raise FeedError(Sentence("broken_json", reason=str(error))) from None
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise FeedError(Sentence("other_json"))
    check_entry_count(len(feed["items"]))
    return _Document(
        literal(_string(feed, "title")),
        _string(feed, "home_page_url"),
        _string(feed, "language"),
        [_json_fields(item) for item in feed["items"]],
    )


def _json_fields(item: Any) -> _Fields:
    tags = item.get("tags") if isinstance(item, dict) else None
    return _Fields(
        literal(_string(item, "title")),
        plain_lead(_string(item, "summary", "content_text")) or html_lead(_string(item, "content_html")),
        [_string(item, "url"), _string(item, "external_url"), _string(_first(item, "attachments"), "url")],
        one_line(_string(item, "id")),
        _string(item, "date_published", "date_modified"),
        author=literal(_string(_first(item, "authors") or _first(item, "author"), "name")),
        categories=tuple(tag for tag in tags if isinstance(tag, str)) if isinstance(tags, list) else (),
    )


def _first(record: Any, name: str) -> Any:
    value = record.get(name) if isinstance(record, dict) else None
    return value[0] if value and isinstance(value, list) else value


def _string(record: Any, *names: str) -> str:
    """The first of these fields that holds text. A feed may put anything anywhere."""
    values = (dict.get(record, name) for name in names) if isinstance(record, dict) else ()
    return next((value for value in values if value and isinstance(value, str)), "")


def _not_a_feed(text: str, base: str) -> FeedError:
    if not _HTML.search(text):
        return FeedError(Sentence("not_a_feed"))
    for tag in LexborHTMLParser(first_tags(text)).css("link[href][type]"):
        url = web_link(tag.attributes["href"] or "", base)
        if url and (tag.attributes["type"] or "").lower().startswith(_FEED_TYPES):
            return WebPage(Sentence("web_page"), url)
    return WebPage(Sentence("links_to_none"))
