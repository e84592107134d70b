"""`monitor alerts` and `monitor why`."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.api.times import When
from monitor.i18n import N_, _
from monitor.text.wording import aside, label, padded
from monitor.ui.cli.options import db_option, format_option, open_monitor, since_option, translated
from monitor.ui.cli.output import print_records
from monitor.ui.cli.review import compare, review

if TYPE_CHECKING:
    from monitor.records.news import StoredAlert

KINDS = ("emerging", "rising", "watch", "escalation", "follow", "backlog", "digest", "health")
TABLE = ("id", "kind", "topic", "at", "delivery", "title", "reason")
FOLLOW_SECONDS = 0.5


@click.group(invoke_without_command=True, commands=[review, compare])
@since_option("24h")
@click.option("--kind", "kinds", type=click.Choice(KINDS), multiple=True, help="Only this kind. Repeatable.")
@click.option("--pushed", is_flag=True, help="Only those chosen for pushing, delivered or not.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing new alerts, until Ctrl-C.")
@db_option
@format_option
@click.pass_context
@translated
def alerts(
    context: click.Context,
    since: When,
    kinds: tuple[str, ...],
    pushed: bool,
    follow: bool,
    db_path: Path,
    output_format: str,
) -> None:
    """List alerts, oldest first.

    \b
    Example:
      monitor alerts --pushed --since 7d
      monitor alerts --follow --format jsonl
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"db_path": db_path}}
        return
    if follow and output_format == "csv":
        raise click.UsageError("--follow prints text or JSON lines, not CSV.")
    from monitor.records.news import StoredAlert

    def show(found: Iterable[StoredAlert]) -> None:
        wanted = (alert for alert in found if alert.kind in (kinds or KINDS) and (alert.push or not pushed))
        if follow and output_format == "table":
            for alert in wanted:
                click.echo(alert_line(alert))
        else:
            empty = N_("No alerts in that period. Try a longer --since.")
            print_records(wanted, StoredAlert, output_format, table=TABLE, empty=empty)

    with open_monitor(db_path) as monitor:
        with monitor.one_view():
            last = max((alert.id for alert in monitor.latest_alerts(1)), default=0)
            show(monitor.alerts(since))
        with suppress(KeyboardInterrupt):
            while follow:
                time.sleep(FOLLOW_SECONDS)
                if found := list(monitor.alerts(after=last)):
                    show(found)
                    last = found[-1].id


def alert_line(alert: "StoredAlert") -> str:
    from monitor.text.plain import one_line

    reason = alert.reason
    if alert.topic is not None:
        reason = _("{text}, topic {topic}", text=reason, topic=alert.topic)
    kind, story = padded(label("kind", alert.kind), 10), one_line(aside(alert.title, reason))
    return f"{alert.at.astimezone():%m-%d %H:%M}  {kind}  {story}"


@click.command()
@click.argument("subject", metavar="URL-OR-ID")
@db_option
@translated
def why(subject: str, db_path: Path) -> None:
    """Tell what became of an article, and why it was pushed or not.

    Give its link, its item id, or the id of a topic.

    \b
    Example:
      monitor why https://example.org/news/crane-collapse
    """
    with open_monitor(db_path) as monitor:
        for finding in monitor.why(subject):
            click.echo(f"{padded(finding.label, 10)} {finding.text}")
