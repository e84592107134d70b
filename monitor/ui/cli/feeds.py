"""`monitor init` and `monitor feeds`: the list of feeds in the config."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.ui.cli.options import FILE, config_option, db_option, format_option, translated
from monitor.ui.cli.output import STDERR, print_records

if TYPE_CHECKING:
    from monitor.api.feed_list import FeedList


@click.command()
@config_option
def init(config_path: Path) -> None:
    """Write a config with starter feeds in English and Chinese. An existing one is left alone.

    \b
    Example:
      monitor init
    """
    from monitor.config.starter import write_starter

    write_starter(config_path)
    STDERR.note(f"Wrote {config_path}. Edit it, or start with `monitor run`.")


@click.group()
def feeds() -> None:
    """Add, remove, check, import and export feeds. Edits keep the config's comments.

    \b
    Example:
      monitor feeds list
    """


@feeds.command()
@click.argument("url")
@click.option("--publisher", help="The publisher's name. Feeds with the same one count as one.")
@click.option("--timezone", help="For dates that name no zone, such as Asia/Shanghai.")
@click.option("--no-check", is_flag=True, help="Add the address as it is, without fetching it.")
@config_option
@db_option
def add(
    url: str, publisher: str | None, timezone: str | None, no_check: bool, config_path: Path, db_path: Path
) -> None:
    """Add a feed, by its own address or its site's.

    \b
    Example:
      monitor feeds add https://example.org --publisher Example
    """
    _feed_list(config_path, db_path).add(url, publisher, timezone, check=not no_check)


@feeds.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@config_option
@db_option
def remove(names: tuple[str, ...], config_path: Path, db_path: Path) -> None:
    """Remove feeds, named as `feeds list` shows them, by number, address or publisher. Stored items stay.

    \b
    Example:
      monitor feeds remove "Financial Times" rss.dw.com#6
    """
    _feed_list(config_path, db_path).remove(*names)


@feeds.command("list")
@config_option
@db_option
@format_option
@translated
def list_feeds(config_path: Path, db_path: Path, output_format: str) -> None:
    """List the feeds, with how the last poll of each went.

    \b
    Example:
      monitor feeds list --format csv
    """
    from monitor.records.status import FeedStatus
    from monitor.ui.wording import NO_FEEDS

    print_records(_feed_list(config_path, db_path).statuses(), FeedStatus, output_format, empty=NO_FEEDS)


@feeds.command()
@click.argument("name", required=False)
@config_option
@db_option
@format_option
@translated
def check(name: str | None, config_path: Path, db_path: Path, output_format: str) -> None:
    """Fetch every feed now, or those of one NAME, as for `remove`. Stores nothing; fails if any feed does.

    \b
    Example:
      monitor feeds check BBC
    """
    from monitor.api.feed_list import FeedCheck
    from monitor.ui.wording import NO_FEEDS

    checks = _feed_list(config_path, db_path).check(name)
    print_records(checks, FeedCheck, output_format, empty=NO_FEEDS)
    if failed := sum(bool(each.error) for each in checks):
        raise MonitorError(_("{n} of {all} feeds failed.", n=failed, all=len(checks)))


@feeds.command("import")
@click.argument("file", type=FILE)
@config_option
@db_option
def import_feeds(file: Path, config_path: Path, db_path: Path) -> None:
    """Add the feeds of an OPML file that are not in the config yet. Fetches nothing.

    \b
    Example:
      monitor feeds import subscriptions.opml
    """
    _feed_list(config_path, db_path).import_opml(file)


@feeds.command()
@click.option(
    "--with-secrets", is_flag=True, help="Every feed, with its token and login, to move to another reader."
)
@config_option
@db_option
def export(with_secrets: bool, config_path: Path, db_path: Path) -> None:
    """Print the feeds as OPML. Logins, and feeds whose address may hold a secret, are left out and named.

    \b
    Example:
      monitor feeds export > feeds.opml
    """
    click.echo(_feed_list(config_path, db_path).export_opml(with_secrets=with_secrets), nl=False)


def _feed_list(config_path: Path, db_path: Path) -> "FeedList":
    from monitor.api.feed_list import FeedList

    return FeedList(config_path, db_path, STDERR)
