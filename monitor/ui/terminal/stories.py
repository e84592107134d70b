"""A story as a row of a list, and in full."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from math import ceil

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.news import StoryLabel, TopicSummary
from monitor.records.status import Status
from monitor.records.stories import FrontPage, Story, StorySummary, TurningPoint
from monitor.text.wording import counted, labelled, listed, mention, topic_mention
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import COOL, DOT, HOT, QUIET, ago, clock, plain, span, spread
from monitor.ui.terminal.topics import SPARK, TOPIC_COLUMNS, readers_marks, story_tag, topic_page, topic_row
from monitor.ui.wording import coarsened, sparkline

LISTED_TOPICS = 300
NAMED_PUBLISHERS = 3
CHART_HEIGHT = 2
_EIGHTHS = " ▁▂▃▄▅▆▇█"

STORY_COLUMNS = (
    Column(),
    Column(N_("age"), 4, right=True, spans=True),
    Column(N_("topics"), 6, right=True),
    Column(N_("items"), 6, right=True),
    Column(N_("growth"), SPARK, needs=100),
    Column(N_("id"), 7, right=True),
)
TURNING_COLUMNS = (
    Column(width=16),
    Column(),
    Column(N_("pubs"), 4, right=True),
    Column(N_("items"), 5, right=True),
)


def front_lists(front: FrontPage, now: datetime, nothing_new: str) -> list[Section]:
    new = [topic_row(topic, now) for topic in front.new]
    running = [
        _running_row(each, now) if isinstance(each, StorySummary) else topic_row(each, now)
        for each in front.running
    ]
    return [
        Section(_("New"), TOPIC_COLUMNS, new, nothing_new, share=3, colour=HOT),
        Section(
            _("Running"), TOPIC_COLUMNS, running, _("Topics move here when they grow big or old."), share=2
        ),
    ]


def _running_row(story: StorySummary, now: datetime) -> Row:
    """In the columns of a topic, with the headline of its latest turn."""
    latest = story.latest
    mark, *_between, languages, _id = topic_row(latest, now).cells
    headline = plain(latest.title, QUIET if latest.standing == "backlog" else "")
    marks = readers_marks(story.unseen, story.followed, latest.note is not None)
    cells = [
        mark,
        Text.assemble(marks, story_tag(story.label, f"bold {COOL}"), headline),
        plain(story.name, QUIET),
        Text(span(now - story.born)),
        Text(str(story.publishers)),
        Text(str(story.items), QUIET),
        Text(sparkline(coarsened(story.arrivals, SPARK), 3), COOL),
        languages,
        Text(f"s{story.id}", QUIET),
    ]
    facts = [
        plain(story.name, f"bold {COOL}"),
        Text(mention("story", story.id)),
        Text(counted(story.topics, "topic")),
    ]
    preview = [
        plain(latest.title),
        DOT.join([*facts, Text(_("latest turn {ago}", ago=ago(latest.born, now)))]),
    ]
    subject = Subject(latest.id, story.id)
    return Row(("story", story.id), cells, partial(story_page, story.id), preview=preview, subject=subject)


def story_list(stories: Sequence[StorySummary], now: datetime) -> Section:
    rows = [
        Row(
            story.id,
            [
                readers_marks(story.unseen, story.followed) + plain(story.name, f"bold {COOL}"),
                Text(span(now - story.born)),
                Text(str(story.topics)),
                Text(str(story.items)),
                Text(sparkline(coarsened(story.arrivals, SPARK), 3), COOL),
                Text(f"s{story.id}", QUIET),
            ],
            second_line=Text.assemble(
                (labelled(ago(story.latest.born, now), ""), QUIET), plain(story.latest.title)
            ),
        )
        for story in stories
    ]
    return Section(_("Stories"), STORY_COLUMNS, rows)


def its_story(story: StoryLabel) -> Section:
    cells = [plain(story.name, f"bold {COOL}"), Text(f"s{story.id}", QUIET)]
    row = Row(story.id, cells, opens=partial(story_page, story.id), subject=Subject(story=story.id))
    return Section(_("Part of the story"), (Column(), TOPIC_COLUMNS[-1]), [row])


def story_page(story_id: int, monitor: Monitor, status: Status | None = None) -> Page:
    story = monitor.story(story_id)
    section = turning_points(story)
    if story.topics > len(story.turning_points):
        cells = [Text(), Text(_("All {n:,} topics…", n=story.topics), COOL), Text(), Text()]
        section.rows.append(Row("all", cells, opens=partial(_topics_page, story.id)))
    return Page([section], story_intro(story, monitor.now))


def _topics_page(story_id: int, monitor: Monitor, status: Status | None = None) -> Page:
    story, topics = monitor.story(story_id), monitor.story_topics(story_id, LISTED_TOPICS)
    section = story_topics(topics, monitor.now)
    if story.topics > len(topics):
        section = replace(section, title=_("The newest {n} topics", n=len(topics)))
    return Page([section], story_intro(story, monitor.now)[:2])


def story_topics(topics: Sequence[TopicSummary], now: datetime) -> Section:
    rows = [topic_row(topic, now, with_story=False) for topic in topics]
    return Section(_("Its topics, newest first"), TOPIC_COLUMNS, rows)


def story_intro(story: Story, now: datetime) -> list[Text]:
    facts = [
        mention("story", story.id),
        counted(story.topics, "topic"),
        counted(story.items, "item"),
        _("latest item {ago}", ago=ago(story.updated, now)),
    ]
    return [plain(story.name, "bold"), DOT.join(map(Text, facts)), *_chart(story)]


def _chart(story: Story) -> list[Text]:
    """Its items over its life."""
    if story.born == story.updated:
        return []
    top = max(story.growth)
    eighths = [ceil(8 * CHART_HEIGHT * items / top) for items in story.growth]
    bars = [
        Text("".join(_EIGHTHS[min(max(each - 8 * line, 0), 8)] for each in eighths), COOL, no_wrap=True)
        for line in reversed(range(CHART_HEIGHT))
    ]
    start, end = (Text(_date(time), QUIET) for time in (story.born, story.updated))
    return [*bars, spread(start, end, len(eighths))]


def turning_points(story: Story) -> Section:
    rows = [
        Row(
            point.topic,
            [
                Text(_date(point.at), QUIET),
                plain(point.title),
                Text(str(len(point.publishers) or "")),
                Text(str(point.items), QUIET),
            ],
            opens=partial(topic_page, point.topic),
            preview=[plain(point.title), _credits(point)],
            subject=Subject(point.topic),
        )
        for point in story.turning_points
    ]
    return Section(_("The story so far"), TURNING_COLUMNS, rows)


def _credits(point: TurningPoint) -> Text:
    names = listed(point.publishers[:NAMED_PUBLISHERS])
    if (more := len(point.publishers) - NAMED_PUBLISHERS) > 0:
        names = _("{names} and {n} more", names=names, n=more)
    return DOT.join([*([plain(names, COOL)] if names else []), Text(topic_mention(point.topic), QUIET)])


def _date(time: datetime) -> str:
    """With the year, since a story may run for several."""
    return f"{time.astimezone():%Y}-{clock(time)}"
