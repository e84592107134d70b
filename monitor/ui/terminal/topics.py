"""A topic as a row of a list, and in full."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from rich.style import Style
from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _, pgettext
from monitor.records.news import StoredItem, StoryLabel, TopicSummary
from monitor.records.status import Status
from monitor.text.wording import counted, label, listed, story_mention, topic_mention
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import (
    COOL,
    DOT,
    GOOD,
    HOT,
    LANGUAGE_MARKS,
    QUIET,
    ago,
    clock,
    plain,
    span,
)
from monitor.ui.wording import language_lead, sparkline

SPARK = 8
LONGEST_TAG = 14
FRESH = timedelta(hours=6)  # later it keeps only its mark, or a busy day would be all highlight
TOPIC_COLUMNS = (
    Column(width=1),
    Column(),
    Column(N_("keywords"), 26, needs=130),
    Column(N_("age"), 3, right=True, spans=True),
    Column(N_("pubs"), 4, right=True),
    Column(N_("items"), 5, right=True),
    Column(N_("growth"), SPARK, needs=60),
    Column(N_("lang"), 5, needs=70),
    Column(N_("id"), 7, right=True, needs=100),
)
TIMELINE_COLUMNS = (Column(width=11), Column(width=5, right=True, spans=True), Column(width=14), Column())


def topic_row(topic: TopicSummary, now: datetime, *, with_story: bool = True) -> Row:
    story = topic.part_of if with_story else None
    hot = topic.standing == "emerging"
    style = QUIET if topic.standing == "backlog" else ""
    if hot and (topic.pushed or now - topic.born < FRESH):
        style = f"bold {HOT}"
    start = max(now - timedelta(days=1), min(topic.times[0], now - timedelta(hours=1)))
    marks = readers_marks(topic.unseen, topic.followed, topic.note is not None)
    cells = [
        Text("▲" if topic.pushed else "●" if hot else "", HOT if hot else COOL),
        Text.assemble(marks, story_tag(story) if story else "", plain(topic.title, style)),
        plain(listed(topic.keywords), QUIET),
        Text(span(now - topic.times[0])),
        Text(str(topic.publishers), "bold" if hot else ""),
        Text(str(topic.items), QUIET),
        Text(sparkline(topic.growth(start, now, SPARK), 3), HOT if hot else COOL),
        Text("›".join(_(LANGUAGE_MARKS[language]) for language in topic.languages), QUIET),
        Text(str(topic.id), QUIET),
    ]
    other = topic.other_title
    return Row(
        topic.id,
        cells,
        opens=partial(topic_page, topic.id),
        second_line=plain(other, style.removeprefix("bold ")) if other else None,
        preview=[
            plain(topic.title),
            DOT.join([*_part_of(topic), *_language_lead(topic), plain(listed(topic.keywords), QUIET)]),
        ],
        subject=Subject(topic.id),
    )


def readers_marks(unseen: int, followed: bool, starred: bool = False) -> Text:
    """What stands first in a row: the items since the user last looked, and what they have asked for."""
    marks = [(f"+{unseen} ", GOOD, unseen), ("★ ", HOT, starred), ("◆ ", COOL, followed)]
    return Text.assemble(*((mark, style) for mark, style, applies in marks if applies))


def story_tag(story: StoryLabel, style: str = COOL) -> Text:
    """What stands before a headline to say whose it is."""
    word = plain(story.words[0], style)
    word.truncate(LONGEST_TAG, overflow="ellipsis")
    return Text.assemble(word, (" › ", QUIET))


def topic_page(topic_id: int, monitor: Monitor, status: Status | None = None) -> Page:
    topic = monitor.topic(topic_id)
    timeline = _timeline(monitor.topic_items(topic_id), topic.times[0])
    sections = [Section(_("Timeline"), TIMELINE_COLUMNS, timeline, share=100)]
    if bigger := monitor.kept_from(topic_id):
        title = _("Kept apart by the adaptive discount from")
        sections.append(Section(title, TOPIC_COLUMNS, [topic_row(bigger, monitor.now)]))
    if topic.part_of:
        from monitor.ui.terminal.stories import its_story  # the two pages lead to each other

        sections.append(its_story(topic.part_of))
    return Page(sections, _intro(topic, monitor.now))


def _intro(topic: TopicSummary, now: datetime) -> list[Text]:
    style = f"bold {HOT}" if topic.standing == "emerging" else "bold"
    standing = label("standing", "dismissed" if topic.dismissed else topic.standing)
    facts = [
        topic_mention(topic.id),
        *([label("section", topic.section)] if topic.section else []),
        _("{standing}, chosen for a push", standing=standing) if topic.pushed else standing,
        counted(topic.publishers, "publisher"),
        counted(topic.items, "item"),
        _("first seen {ago}", ago=ago(topic.born, now)),
    ]
    if topic.parent:
        facts.append(_("a turn in topic {topic}", topic=topic.parent))
    if topic.followed:
        facts.append(_("followed"))
    if topic.unseen:
        facts.append(_("{n} new since you last looked", n=topic.unseen))
    return [
        *(plain(headline, style) for headline in (topic.title, topic.other_title) if headline),
        DOT.join(map(Text, facts)),
        *_language_lead(topic),
        Text.assemble((f"{_('keywords')} ", QUIET), plain(listed(topic.keywords), COOL)),
        *([] if topic.note is None else [Text.assemble(("★ ", HOT), plain(topic.note or _("starred")))]),
    ]


def _part_of(topic: TopicSummary) -> list[Text]:
    story = topic.part_of
    return [plain(story_mention(story.id, story.name), COOL)] if story else []


def _language_lead(topic: TopicSummary) -> list[Text]:
    return [Text(note)] if (note := language_lead(topic)) else []


def _timeline(items: list[StoredItem], start: datetime) -> list[Row]:
    first = next(item for item in items if item.time >= start)
    publishers = {item.arrival: item.publisher for item in items}
    rows = []
    for item in items:
        headline = plain(item.headline)
        if item.copy_of:
            original = publishers.get(item.copy_of) or _("an earlier item")
            headline = Text.assemble(
                plain(_("↳ copy of {original}:", original=original), QUIET), " ", headline
            )
        delay = (
            Text(pgettext("timeline", "first"), f"bold {HOT}")
            if item is first
            else Text(f"+{span(item.time - first.time)}")
        )
        if item.time < start:
            delay = Text(_("stray"), QUIET)
        cells = [Text(clock(item.time), QUIET), delay, plain(item.publisher or "", COOL), headline]
        rows.append(item_row(item, cells))
    return rows


def item_row(item: StoredItem, cells: Sequence[Text]) -> Row:
    """A row that opens its article."""
    address = plain(item.url or _("No link"), QUIET)
    if item.link:
        address.stylize(Style(link=address.plain))
    subject = Subject(item.topic, item=item.id)
    return Row(item.arrival, cells, item.link, preview=[plain(item.headline), address], subject=subject)
