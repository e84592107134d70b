"""The commands that correct, dismiss, follow and star, and those that list and undo what they did."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from monitor.api.times import When
from monitor.i18n import N_, _
from monitor.ui.cli.options import LIMIT, TOPIC_ID, WHEN, db_option, format_option, open_monitor, translated
from monitor.ui.cli.output import STDERR, print_records, print_table

if TYPE_CHECKING:
    from monitor.records.corrections import LoggedCorrection, Scope


class TopicOrStory(NamedTuple):
    scope: "Scope"
    id: int


class _TopicOrStoryType(click.ParamType):
    name = "id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> TopicOrStory:
        if not (number := value.removeprefix("s")).isdecimal():
            self.fail(f"{value!r} is neither a topic, such as 42, nor a story, such as s42.")
        return TopicOrStory("topic" if number == value else "story", click.INT(number, param, ctx))


subject_argument = click.argument("subject", metavar="ID", type=_TopicOrStoryType())
topic_argument = click.argument("topic", type=TOPIC_ID)
undo_option = click.option("--undo", "withdraw", is_flag=True, help="Take it back.")


def _tell(*done: "LoggedCorrection") -> None:
    for each in done:
        STDERR.note(each.summary)
        if each.title not in each.summary:
            STDERR.note(f"  {each.title}")
        if each.action != "undo":
            STDERR.note(_("`monitor undo {n}` takes it back.", n=each.id))


@click.command()
@topic_argument
@click.argument("other", metavar="TOPIC", type=TOPIC_ID)
@db_option
@translated
def merge(topic: int, other: int, db_path: Path) -> None:
    """Join two topics for good.

    The older id survives, and later reports of either join it.

    \b
    Example:
      monitor merge 42 57
    """
    with open_monitor(db_path) as monitor:
        _tell(monitor.merge(topic, other))


@click.command()
@click.argument("items", metavar="ITEM_ID...", nargs=-1, required=True)
@db_option
@translated
def detach(items: tuple[str, ...], db_path: Path) -> None:
    """Move items into a new topic of their own, for good.

    `monitor topic 42 --ids` shows the ids of a topic's items.

    \b
    Example:
      monitor detach 6f1c0e2ab93d4471 0b7e55c1d2a6f803
    """
    with open_monitor(db_path) as monitor:
        _tell(monitor.detach(*items))


@click.command()
@topic_argument
@click.argument("name", nargs=-1)
@undo_option
@db_option
@translated
def rename(topic: int, name: tuple[str, ...], withdraw: bool, db_path: Path) -> None:
    """Give a topic a title of your own.

    \b
    Example:
      monitor rename 42 "Harbour ferry inquiry"
    """
    with open_monitor(db_path) as monitor:
        _tell(*(monitor.withdraw("rename", topic) if withdraw else [monitor.rename(topic, " ".join(name))]))


@click.command()
@subject_argument
@click.option(
    "--for",
    "--until",
    "until",
    type=WHEN,
    help="For so long (6h, 3d, 2w), or until this local date (2025-01-06T09:30).  [default: for good]",
)
@undo_option
@db_option
@translated
def dismiss(subject: TopicOrStory, until: When | None, withdraw: bool, db_path: Path) -> None:
    """Keep a topic or story out of the lists, reports and pushes.

    A story's id is written s7.

    \b
    Examples:
      monitor dismiss 42
      monitor dismiss s7 --for 3d
    """
    with open_monitor(db_path) as monitor:
        if withdraw:
            _tell(*monitor.withdraw("dismiss", subject.id, scope=subject.scope))
        else:
            _tell(monitor.dismiss(subject.id, until, scope=subject.scope))


@click.command()
@subject_argument
@undo_option
@db_option
@translated
def follow(subject: TopicOrStory, withdraw: bool, db_path: Path) -> None:
    """Have the turns of a topic or story pushed, outside the daily budget.

    A story's id is written s7. Each of its new topics is a turn.

    \b
    Example:
      monitor follow s7
    """
    with open_monitor(db_path) as monitor:
        if withdraw:
            _tell(*monitor.withdraw("follow", subject.id, scope=subject.scope))
            return
        _tell(monitor.follow(subject.id, scope=subject.scope))
        if subject.scope == "topic" and (story := monitor.topic(subject.id).story):
            STDERR.note(
                _("`monitor follow s{n}` would also push the other new topics of its story.", n=story)
            )


@click.command()
@topic_argument
@click.argument("note", nargs=-1)
@undo_option
@db_option
@translated
def star(topic: int, note: tuple[str, ...], withdraw: bool, db_path: Path) -> None:
    """Star a topic, with a note if you like. Pruning spares it.

    \b
    Example:
      monitor star 42 "Ask the port authority"
    """
    with open_monitor(db_path) as monitor:
        _tell(*(monitor.withdraw("star", topic) if withdraw else [monitor.star(topic, " ".join(note))]))


@click.command()
@db_option
@format_option
@translated
def starred(db_path: Path, output_format: str) -> None:
    """List the starred topics with their notes.

    \b
    Example:
      monitor starred --format csv
    """
    from monitor.records.corrections import StarredTopic

    with open_monitor(db_path) as monitor:
        found = monitor.starred()
    if output_format != "table":
        print_records(found, StarredTopic, output_format)
        return
    rows = (
        {"topic": t.id, "starred": star.at, "pubs": t.publishers, "title": t.title, "note": star.note}
        for star in found
        for t in [star.topic]
    )
    print_table(rows, N_("Nothing is starred. `monitor star ID` stars a topic."))


@click.command()
@click.option("--limit", type=LIMIT, help="Only the latest so many.")
@db_option
@format_option
@translated
def corrections(limit: int | None, db_path: Path, output_format: str) -> None:
    """List the log of corrections, oldest first.

    \b
    Example:
      monitor corrections --limit 10
    """
    from monitor.records.corrections import LoggedCorrection

    with open_monitor(db_path) as monitor:
        found = monitor.corrections(limit)[::-1]
    if output_format != "table":
        print_records(found, LoggedCorrection, output_format)
        return
    rows = ({"id": each.id, "at": each.at, "correction": each.entry, "title": each.title} for each in found)
    print_table(rows, N_("No corrections yet."))


@click.command()
@click.argument("correction", metavar="[ID]", type=int, required=False)
@db_option
@translated
def undo(correction: int | None, db_path: Path) -> None:
    """Undo a correction: by default, the latest that is in force.

    \b
    Example:
      monitor undo 3
    """
    with open_monitor(db_path) as monitor:
        _tell(monitor.undo(correction))
