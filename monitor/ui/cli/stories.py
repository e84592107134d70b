"""`monitor stories` and `monitor story`."""

from dataclasses import replace
from pathlib import Path

import click

from monitor.api.times import When
from monitor.i18n import _
from monitor.ui.cli.options import (
    LIMIT,
    STORY_ID,
    db_option,
    format_option,
    open_monitor,
    since_option,
    translated,
)
from monitor.ui.cli.output import STDERR, console, print_records


@click.command()
@since_option("7d")
@click.option("--limit", type=LIMIT, default=20, show_default=True, help="At most this many.")
@click.option("--routine", is_flag=True, help="List what recurs daily and is no story, such as the weather.")
@db_option
@format_option
@translated
def stories(since: When, limit: int, routine: bool, db_path: Path, output_format: str) -> None:
    """List the running stories, each with its latest turn.

    A story is the topics of one war, trial or storm. Those that gained the most items come first.

    \b
    Example:
      monitor stories --since 3d --limit 10
    """
    from monitor.records.stories import StorySummary

    with open_monitor(db_path) as monitor:
        monitor.link_old_topics(STDERR)
        with monitor.one_view():
            found, now = (monitor.routines if routine else monitor.stories)(since, limit), monitor.now
    if output_format != "table":
        print_records(found, StorySummary, output_format)
    elif found:
        from monitor.ui.terminal.printing import print_sections
        from monitor.ui.terminal.stories import story_list

        listed = story_list(found, now)
        print_sections(console(), replace(listed, title=_("Routines")) if routine else listed)
    elif routine:
        STDERR.note(_("No routine has items in that period."))
    else:
        STDERR.note(
            _("No story has several topics in that period. Try a longer --since, or `monitor topics`.")
        )


@click.command()
@click.argument("story_id", metavar="ID", type=STORY_ID)
@click.option("--all", "every_topic", is_flag=True, help="List every topic, the newest first.")
@db_option
@format_option
@translated
def story(story_id: int, every_topic: bool, db_path: Path, output_format: str) -> None:
    """Tell a story so far, by its turning points.

    A merged id leads to the survivor. As data, a row is a turning point, or with --all a topic.

    \b
    Example:
      monitor story 42
    """
    from monitor.records.news import TopicSummary
    from monitor.records.stories import TurningPoint

    with open_monitor(db_path) as monitor:
        monitor.link_old_topics(STDERR)
        with monitor.one_view():
            found, now = monitor.story(story_id), monitor.now
            topics = monitor.story_topics(found.id) if every_topic else []
    if found.id != story_id:
        STDERR.note(_("Story {story} is now part of story {other}.", story=story_id, other=found.id))
    if found.routine:
        STDERR.note(
            _("This is a routine: it recurs daily and is about nobody, so lists show its topics alone.")
        )
    if output_format != "table":
        if every_topic:
            print_records(topics, TopicSummary, output_format)
        else:
            print_records(found.turning_points, TurningPoint, output_format)
        return

    from monitor.ui.terminal.printing import print_sections, print_story
    from monitor.ui.terminal.stories import story_topics

    print_story(console(), found, now)
    if every_topic:
        print_sections(console(), story_topics(topics, now))
    elif found.topics > len(found.turning_points):
        more = _("`monitor story {story} --all` lists all {n:,} topics.", story=found.id, n=found.topics)
        STDERR.note(f"\n{more}")
