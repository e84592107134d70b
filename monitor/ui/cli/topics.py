"""`monitor topics` and `monitor topic`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from monitor.api.times import When
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.ui.cli.items import print_items
from monitor.ui.cli.options import (
    LIMIT,
    TOPIC_ID,
    db_option,
    format_option,
    open_monitor,
    since_option,
    translated,
)
from monitor.ui.cli.output import STDERR, console, print_records


@click.command()
@since_option("24h")
@click.option("--limit", type=LIMIT, default=20, show_default=True, help="In each of the two lists.")
@db_option
@format_option
@translated
def topics(since: When, limit: int, db_path: Path, output_format: str) -> None:
    """List the small new topics, then the big running stories.

    As data, every row is a topic.

    \b
    Example:
      monitor topics --since 3d --limit 10
    """
    from monitor.records.news import TopicSummary

    with open_monitor(db_path) as monitor, monitor.one_view():
        if output_format != "table":
            print_records(monitor.topics(since, limit), TopicSummary, output_format)
            return
        found, now = monitor.front_page(since, limit), monitor.now
        shown = monitor.last_arrival()
    if found.new or found.running:
        from monitor.ui.terminal.printing import print_topics

        print_topics(console(), found, now)
        if sys.stdout.isatty():  # a person has looked
            with suppress(MonitorError), open_monitor(db_path) as monitor:
                monitor.mark_seen(shown)
    else:
        STDERR.note(_("No topics in that period. Try a longer --since, or start `monitor run`."))


@click.command()
@click.argument("topic_id", metavar="ID", type=TOPIC_ID)
@click.option("--ids", is_flag=True, help="Show each item's id, which `detach` takes.")
@db_option
@format_option
@translated
def topic(topic_id: int, ids: bool, db_path: Path, output_format: str) -> None:
    """Show who reported a topic first, who copied, and the links.

    A merged id leads to the survivor. As data, a row is one of its items.

    \b
    Example:
      monitor topic 42
    """
    with open_monitor(db_path) as monitor, monitor.one_view():
        if (current := monitor.topic(topic_id).id) != topic_id:
            STDERR.note(_("Topic {topic} is now part of topic {other}.", topic=topic_id, other=current))
        if output_format == "table":
            from monitor.ui.terminal.printing import print_topic
            from monitor.ui.terminal.topics import topic_page

            print_topic(console(), topic_page(current, monitor), ids=ids)
        else:
            print_items(monitor, monitor.topic_items(current), output_format)
