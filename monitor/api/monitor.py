"""The facade. Each method says what can be asked; the modules beside this one work out the answers."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import islice
from math import inf
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from monitor.api import sections, stories, topics
from monitor.api.labels import places
from monitor.api.times import When, resolve
from monitor.api.view import View
from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.progress import SILENT, Progress
from monitor.records import moment
from monitor.records.corrections import Action, LoggedCorrection, Scope, StarredTopic
from monitor.records.news import StoredAlert, StoredItem, TopicSummary
from monitor.records.sections import SectionSummary
from monitor.records.stories import FrontPage, Story, StorySummary
from monitor.store import alerts, corrections, items, periods, summaries
from monitor.store.database import data_version, is_writable, open_database, plain_errors, reading, writing
from monitor.store.health import feed_health, has_feeds
from monitor.store.lock import sampler_running
from monitor.store.periods import Period
from monitor.store.stories import unlinked_items
from monitor.system.paths import default_database

if TYPE_CHECKING:  # what few commands need is imported where it is used, so that the others start quickly
    from monitor.alerts.settings import WordRule
    from monitor.api.announcements import Announced
    from monitor.api.corrections import Corrector
    from monitor.api.why import Finding
    from monitor.config import Config
    from monitor.engine.retention import Pruned
    from monitor.records.brief import Brief, StarredBrief
    from monitor.records.digest import Digest, Forecast, WatchlistHits
    from monitor.records.review import Comparison, Review
    from monitor.records.status import FeedStatus, Status
    from monitor.records.themes import AbsorbedTopic, Snapshot, Theme, ThemeMap, TopicShare
    from monitor.records.trends import Trend
    from monitor.text.query.tree import Query

T = TypeVar("T")


class Monitor:
    """An open database, for one thread. It works beside a running daemon.

    A time is a datetime, a timedelta back from `now`, or text as on the command line: "3d", "2025-01-06".
    Whatever the caller can act on is raised as a MonitorError.
    """

    def __init__(
        self, path: str | PathLike[str] | None = None, *, clock: Callable[[], float] = time.time
    ) -> None:
        self.path = Path(path).expanduser() if path else default_database()
        self._db = open_database(self.path)
        self._clock = clock
        self._view: View | None = None
        self._was_running: bool | None = None

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def one_view(self, *, recheck: bool = True) -> Iterator[None]:
        """Every read in the block sees the same state and the same `now`, whatever is committed meanwhile.

        On Windows, finding a running daemon takes 20 ms. Without `recheck`, the last finding stands.
        """
        with self._viewing(recheck):
            yield

    @property
    def now(self) -> datetime:
        """The clock's time while a daemon runs, and otherwise the newest item's."""
        with self._viewing() as view:
            return moment(view.now)

    def version(self) -> tuple[int, bool]:
        """A value that changes whenever someone else commits, or a daemon starts or stops."""
        with self._viewing() as view:
            return data_version(view.db), view.running

    def interrupt(self) -> None:
        """Make the read under way fail. Any thread may call this."""
        self._db.conn.interrupt()

    # Items

    def items(self, since: When | None = None) -> Iterator[StoredItem]:
        """Every item, or those first seen since a time, streamed from the oldest."""
        return _streamed(items.all_items(self._db, self._time(since)))

    def search(
        self,
        query: "str | Query",
        since: When | None = None,
        limit: int | None = None,
        *,
        until: When | None = None,
    ) -> list[StoredItem]:
        """The items that a query finds, newest first. docs/queries.md has the language."""
        parsed = self._parsed(query)
        with self._viewing():
            return list(islice(self.matches(parsed, since, until=until), limit))

    def matches(
        self, query: "str | Query", since: When | None = None, *, until: When | None = None
    ) -> Iterator[StoredItem]:
        """As `search`, but streamed."""
        parsed = self._parsed(query)
        with self._viewing() as view:
            return _streamed(view.selector.items(parsed, *self._bounds(since, until)))

    def count(self, query: "str | Query", since: When | None = None, *, until: When | None = None) -> int:
        """How many items a query finds."""
        parsed = self._parsed(query)
        with self._viewing() as view:
            return view.selector.count(parsed, *self._bounds(since, until))

    def trend(
        self,
        query: "str | Query",
        since: When = "7d",
        *,
        until: When | None = None,
        timezone: str | None = None,
        stories: int = 5,
        name: str | None = None,
    ) -> "Trend":
        """A query's items a day, its publishers and its top stories. Days are local, without a `timezone`."""
        from monitor.api.trends import trend

        parsed = self._parsed(query)
        if stories:
            self.link_old_topics()
        with self._viewing() as view:
            start, end = resolve(since, view.now), self._time(until)
            return trend(view, parsed, name or str(query), start, end, timezone, stories)

    # Topics. A merged id leads to the survivor.

    def topics(self, since: When = "24h", limit: int = 20) -> list[TopicSummary]:
        """Of the topics that gained items: up to `limit` small new ones, then as many running ones."""
        with self._viewing() as view:
            return topics.ranked(view, resolve(since, view.now), limit)

    def topic(self, id: int) -> TopicSummary:
        with self._viewing() as view:
            return topics.as_of_today(view, topics.current_id(view.db, id))

    def topic_items(self, id: int) -> list[StoredItem]:
        """In the order they were reported."""
        with self._viewing() as view:
            return items.topic_items(view.db, topics.current_id(view.db, id))

    def first_report(self, id: int) -> StoredItem:
        """A topic's earliest item that is no stray."""
        with self._viewing() as view:
            return periods.coverage(view.db, topics.current_id(view.db, id), Period(-inf, inf), 1).reports[0]

    def kept_from(self, id: int) -> TopicSummary | None:
        """The bigger topic that would have taken this one's items without the adaptive discount."""
        with self._viewing() as view:
            bigger = summaries.kept_from(view.db, topics.current_id(view.db, id))
            return topics.as_of_today(view, bigger) if bigger else None

    def brief(self, since: When | None = None, until: When | None = None) -> "Brief":
        """What a report shows. It covers 24 hours, unless `since` is given."""
        from monitor.api.brief import brief

        with self._viewing() as view:
            return brief(view, self._time(since), self._time(until))

    def starred_brief(
        self, since: When | None = None, until: When | None = None, *, notes: bool = False
    ) -> "StarredBrief":
        """What a report of the starred topics shows."""
        from monitor.api.brief import starred_brief

        with self._viewing() as view:
            return starred_brief(view, self._time(since), self._time(until), notes)

    # Stories. A merged id leads to the survivor.

    def front_page(self, since: When = "24h", limit: int = 20) -> FrontPage:
        """As `topics`, but with the running ones gathered into their stories."""
        with self._viewing() as view:
            return stories.front_page(view, resolve(since, view.now), limit)

    def stories(self, since: When = "7d", limit: int = 20) -> list[StorySummary]:
        """Those of several topics that gained the most items."""
        self.link_old_topics()
        with self._viewing() as view:
            return stories.biggest(view, resolve(since, view.now), limit)

    def routines(self, since: When = "7d", limit: int = 20) -> list[StorySummary]:
        """Likewise, what recurs daily and is no story: the weather, the lottery."""
        self.link_old_topics()
        with self._viewing() as view:
            return stories.routines(view, resolve(since, view.now), limit)

    def story(self, id: int) -> Story:
        self.link_old_topics()
        with self._viewing() as view:
            return stories.whole(view.db, stories.current_id(view.db, id))

    def story_topics(self, id: int, limit: int | None = None) -> list[TopicSummary]:
        """Newest first."""
        self.link_old_topics()
        with self._viewing() as view:
            return stories.its_topics(view, stories.current_id(view.db, id), limit)

    def link_old_topics(self, progress: Progress = SILENT) -> None:
        """Give stories and sections to what release 0.1.0 stored, once. Not inside `one_view`."""
        with plain_errors():
            if self._view or not unlinked_items(self._db):
                return
            if not is_writable(self.path):
                progress.note(f"{self.path} has no stories yet, and is read-only. A writable copy gets them.")
                return
            from monitor.engine.linking import catch_up

            catch_up(self._db, progress)

    # Corrections. Each takes effect at once, daemon or no daemon, and returns its entry in the log.

    def merge(self, topic: int, other: int) -> LoggedCorrection:
        """Join two topics for good. The older id survives."""
        with self._correcting() as corrector:
            return corrector.merge(topic, other)

    def detach(self, *items: str) -> LoggedCorrection:
        """Move items, given by id, into a new topic of their own."""
        with self._correcting() as corrector:
            return corrector.detach(items)

    def rename(self, topic: int, name: str) -> LoggedCorrection:
        with self._correcting() as corrector:
            return corrector.rename(topic, name)

    def star(self, topic: int, note: str = "") -> LoggedCorrection:
        with self._correcting() as corrector:
            return corrector.star(topic, note)

    def dismiss(self, id: int, until: When | None = None, *, scope: Scope = "topic") -> LoggedCorrection:
        """Keep a topic or story out of the lists, reports and pushes. Here a span runs forward from now."""
        with self._correcting() as corrector:
            return corrector.dismiss(scope, id, until)

    def follow(self, id: int, *, scope: Scope = "topic") -> LoggedCorrection:
        """Have the turns of a topic or story pushed."""
        with self._correcting() as corrector:
            return corrector.follow(scope, id)

    def undo(self, correction: int | None = None) -> LoggedCorrection:
        """By default, the latest that is in force."""
        with self._correcting() as corrector:
            return corrector.undo(correction)

    def withdraw(self, action: Action, id: int, *, scope: Scope = "topic") -> list[LoggedCorrection]:
        """Undo every "rename", "star", "dismiss" or "follow" of a topic or story."""
        with self._correcting() as corrector:
            return corrector.withdraw(action, scope, id)

    def in_force(self, action: Action, id: int, *, scope: Scope = "topic") -> bool:
        """Whether this very topic or story has a "rename", "star", "dismiss" or "follow"."""
        with self._viewing() as view:
            labels = view.labels
            return labels.any(action) and any(
                label.action == action
                for place in places(view.db, action, scope, id)
                for label in labels.at(*place)
            )

    def all_in_force(self, action: Action, limit: int | None = None) -> list[LoggedCorrection]:
        """Every "rename", "star", "dismiss" or "follow" that holds, newest first, under today's ids."""
        with self._viewing() as view:
            labels = [label for label in reversed(view.labels.all) if label.action == action][:limit]
            logged = ((corrections.by_id(view.db, label.id), label.place) for label in labels)
            return [replace(entry, subject=place) for entry, place in logged if entry]

    def corrections(self, limit: int | None = None) -> list[LoggedCorrection]:
        """The log, newest first."""
        with self._viewing() as view:
            return corrections.newest(view.db, limit)

    def corrections_by_item(self) -> dict[str, list[dict[str, Any]]]:
        """The log as an export carries it, in the `corrections` of each item that has any."""
        from monitor.files.corrections import cells

        with self._viewing() as view:
            return cells(corrections.entries(view.db))

    def starred(self) -> list[StarredTopic]:
        """In the order in which they were starred."""
        with self._viewing() as view:
            return topics.starred(view)

    def last_arrival(self) -> int:
        with self._viewing() as view:
            return items.last_arrival(view.db)

    def mark_seen(self, through: int | None = None) -> None:
        """Count only the items after this arrival, by default the last, as `unseen`."""
        with self._changing(), writing(self._db):
            corrections.save_look(self._db, items.last_arrival(self._db) if through is None else through)

    # Sections

    def sections(self, since: When = "24h") -> list[SectionSummary]:
        with self._viewing() as view:
            return sections.overview(view.db, Period(resolve(since, view.now), view.now))

    def prefer(self, amount: str, *names: str) -> None:
        """Ask for "more", "less", "none" or the "usual" amount of some sections."""
        with self._changing():
            sections.prefer(self._db, amount, names)

    # Alerts

    def alerts(self, since: When | None = None, *, after: int = 0) -> Iterator[StoredAlert]:
        """Every alert, or those since a time and after an id, streamed from the oldest."""
        return _streamed(alerts.all_alerts(self._db, self._time(since), after))

    def latest_alerts(self, limit: int = 20) -> list[StoredAlert]:
        """Newest first."""
        with self._viewing() as view:
            return alerts.latest_alerts(view.db, limit)

    def announcements(self, limit: int = 20, *, only: "Announced | None" = None) -> list[StoredAlert]:
        """Newest first: "pushes", "emerging" topics, or by default the first of either on each topic."""
        from monitor.api.announcements import latest

        with self._viewing() as view:
            return latest(view, limit, only)

    def mark_read(self, through: int) -> None:
        """Mark every alert up to this id as read."""
        with self._changing():
            alerts.mark_read(self._db, through)

    def why(self, subject: str | int) -> list["Finding"]:
        """What became of an item, given by its id or link, or of a topic."""
        from monitor.api.why import why

        with self._viewing() as view:
            return why(view, str(subject))

    def review(self, since: When = "4w", *, big: int | None = None, limit: int = 10) -> "Review":
        """How the pushes turned out. A story is big from `big` publishers; `limit` missed ones are named."""
        from monitor.api.review import review

        with self._viewing() as view:
            return review(view.db, resolve(since, view.now), big, limit)

    def compare(
        self,
        config: "Config",
        since: When = "4w",
        *,
        big: int | None = None,
        keep: Path | None = None,
        progress: Progress = SILENT,
    ) -> "Comparison":
        """Replay the stored items under another config, in a scratch database or in the new file `keep`."""
        from monitor.api.review import compare

        with plain_errors():
            return compare(self._db, config, resolve(since, self.now.timestamp()), big, keep, progress)

    # Watchlists, mutes and digests

    def digest(self, since: When | None = None) -> "Digest":
        """What came since a time, or since the last digest: see `mark_digested`."""
        from monitor.api.digest import on_request

        with self._viewing() as view:
            return on_request(view, self._time(since))

    def mark_digested(self, digest: "Digest") -> None:
        """The next digest begins where this one ends. A read-only database stays as it is."""
        from monitor.store.digests import save_told_until

        if is_writable(self.path):
            with self._changing(), writing(self._db):
                save_told_until(self._db, "command", digest.until.timestamp())

    def scheduled_digest(self) -> "Digest":
        """What the channels would get now."""
        from monitor.api.digest import on_schedule

        with self._viewing() as view:
            return on_schedule(view)

    def watchlist_hits(self, since: When = "7d") -> list["WatchlistHits"]:
        """By the lists' names."""
        from monitor.api.digest import watchlist_hits

        with self._viewing() as view:
            return watchlist_hits(view, resolve(since, view.now))

    def forecast(self, rule: "WordRule") -> "Forecast":
        """What a watchlist or a mute would have done in the last week, on its own."""
        from monitor.api.forecast import forecast

        with self._viewing() as view:
            return forecast(view, rule)

    def hide_muted(self, mutes: Iterable["WordRule"]) -> None:
        """Have readers follow these mutes, as a daemon or a replay does with those of its config."""
        from monitor.store.mutes import save_mutes

        with self._changing():
            save_mutes(self._db, mutes)

    # The daemon and its feeds

    def status(self, *, strict: bool = False) -> "Status":
        """With `strict`, one feed in trouble is a problem."""
        from monitor.api import status

        with self._viewing() as view:
            return status.status(view, strict)

    def feeds(self) -> list["FeedStatus"]:
        """The feeds that were last polled into this database."""
        from monitor.api import status

        with self._viewing() as view:
            return [status.feed_status(feed) for feed in feed_health(view.db)]

    # Themes. Without a snapshot's id, these read the latest rebuild.

    def snapshots(self, limit: int = 10) -> list["Snapshot"]:
        """Newest first."""
        from monitor.store import snapshots

        with self._viewing() as view:
            return snapshots.recent_snapshots(view.db, limit)

    def themes(self) -> list["Theme"]:
        """Largest first."""
        from monitor.store import snapshots

        with self._viewing() as view:
            return snapshots.latest_themes(view.db)

    def theme_topics(self, theme: int, limit: int | None = None) -> list["TopicShare"]:
        """The topics with the most items in a theme."""
        from monitor.store import snapshots

        with self._viewing() as view:
            _check_theme(view, theme)
            return snapshots.topic_shares(view.db, "theme", theme, limit)

    def absorbed_topics(
        self, *, snapshot: int | None = None, theme: int | None = None
    ) -> list["AbsorbedTopic"]:
        """The minority topics that every batch method lost in a larger cluster."""
        from monitor.store import snapshots

        with self._viewing() as view:
            if theme is not None:
                _check_theme(view, theme)
            return [
                each for each in snapshots.absorbed_topics(view.db, snapshot) if theme in (None, each.theme)
            ]

    def theme_map(self) -> "ThemeMap | None":
        from monitor.store import snapshots

        with self._viewing() as view:
            return snapshots.latest_map(view.db)

    def node_topics(self, node: int, limit: int | None = None) -> list["TopicShare"]:
        """The topics with the most items on a node of the map."""
        from monitor.store import snapshots

        with self._viewing() as view:
            return snapshots.topic_shares(view.db, "node", node, limit)

    def node_items(self, node: int, limit: int | None = None) -> list[StoredItem]:
        """The most typical first."""
        from monitor.store import snapshots

        with self._viewing() as view:
            return snapshots.node_items(view.db, node, limit)

    def rebuild(self, config: "Config") -> None:
        """Find the themes of the recent items, and store them as a snapshot."""
        from monitor.engine.rebuild import rebuild

        with self._changing():
            rebuild(self._db, config, self.now.timestamp())

    # Upkeep

    def backup(self, target: str | PathLike[str]) -> None:
        """Copy one committed state to a new file."""
        from monitor.store.maintenance import back_up

        back_up(self._db, Path(target))

    def prune(self, older_than: When, *, dry_run: bool = False, shrink: bool = False) -> "Pruned":
        """Delete the topics that ended before a time, with their items and alerts."""
        from monitor.engine.retention import prune

        with self._changing():
            before = resolve(older_than, min(self._clock(), self.now.timestamp()))
            return prune(self._db, before, dry_run=dry_run, shrink=shrink)

    @contextmanager
    def _viewing(self, recheck: bool = True) -> Iterator[View]:
        if self._view:
            yield self._view
            return
        self._view = View(self._db, self._clock, lambda: self._is_running(recheck))
        try:
            with plain_errors(), reading(self._db):
                yield self._view
        finally:
            self._view = None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if self._view:
            raise MonitorError("Nothing can be changed inside `one_view`.")
        with plain_errors():
            yield

    @contextmanager
    def _correcting(self) -> Iterator["Corrector"]:
        from monitor.api.corrections import Corrector

        with self._changing(), writing(self._db):
            yield Corrector(self._db, self._clock)

    def _is_running(self, recheck: bool) -> bool:
        if recheck or self._was_running is None:
            # A replay holds the sampler's lock too, but it has no feeds, and its time is not today's.
            self._was_running = has_feeds(self._db) and sampler_running(self.path)
        return self._was_running

    def _parsed(self, query: "str | Query") -> "Query":
        from monitor.text.query.parsing import as_query
        from monitor.text.query.tree import names_a_section

        if names_a_section(parsed := as_query(query)):
            self.link_old_topics()  # which gives them sections too
        return parsed

    def _bounds(self, since: When | None, until: When | None) -> tuple[float | None, float | None]:
        start, end = self._time(since), self._time(until)
        if start is not None and end is not None and start >= end:
            raise MonitorError(_("The period is empty: `since` must come before `until`."))
        return start, end

    def _time(self, when: When | None) -> float | None:
        if when is None:
            return None
        with self._viewing() as view:
            return resolve(when, view.now)


def _streamed(records: Iterator[T]) -> Iterator[T]:
    with plain_errors():
        yield from records


def _check_theme(view: View, theme: int) -> None:
    from monitor.store import snapshots

    if all(each.id != theme for each in snapshots.theme_sizes(view.db)):
        raise MonitorError(_("The latest rebuild has no theme {n}. `monitor themes` lists them.", n=theme))
