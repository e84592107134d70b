"""Whether the monitor is working: the daemon, each feed and channel, and what waits to be read."""

from collections import Counter

from monitor.alerts.health import NO_FEED_REACHED, FeedHealth
from monitor.api.view import View
from monitor.records import moment
from monitor.records.status import ChannelStatus, FeedStatus, Status
from monitor.store.alerts import count_unread
from monitor.store.health import feed_health
from monitor.store.items import newest_seen
from monitor.store.outbox import channel_health, count_pending
from monitor.text.sentences import Sentence

STALLED_AFTER = 600.0  # seconds by which every feed may be late before the daemon counts as stuck


def status(view: View, strict: bool) -> Status:
    feeds = feed_health(view.db)
    states = Counter(feed.state for feed in feeds)
    last_poll = max((feed.last_poll for feed in feeds if feed.last_poll), default=None)
    waiting = count_pending(view.db)
    channels = tuple(
        ChannelStatus(name, health.state, waiting.get(name, 0), health.failures, health.error)
        for name, health in channel_health(view.db).items()
    )
    problems = _problem(view, feeds, last_poll or 0, strict), _channel_problem(channels, strict)
    return Status(
        now=moment(view.now),
        running=view.running,
        feeds=len(feeds),
        feeds_ok=states["ok"],
        feeds_waiting=states["waiting"],
        feeds_failing=states["failing"],
        feeds_gone=states["gone"],
        feeds_stale=states["stale"],
        last_poll=moment(last_poll),
        newest_item=moment(newest_seen(view.db)),
        unread_alerts=count_unread(view.db),
        problem=Sentence("sentences", parts=tuple(filter(None, problems))) if any(problems) else None,
        channels=channels,
    )


def feed_status(feed: FeedHealth) -> FeedStatus:
    return FeedStatus(
        publisher=feed.publisher,
        url=feed.address,
        state=feed.state,
        id=feed.id,
        last_poll=moment(feed.last_poll),
        last_success=moment(feed.last_success),
        last_new_item=moment(feed.last_new_item),
        failures=feed.failures,
        error=feed.error,
    )


def _channel_problem(channels: tuple[ChannelStatus, ...], strict: bool) -> str | None:
    troubled = [each for each in channels if each.state == "failing" or (strict and each.state != "ok")]
    if not troubled:
        return None
    return Sentence("pushes_failing", names=tuple(each.name for each in troubled), error=troubled[0].error)


def _problem(view: View, feeds: list[FeedHealth], last_poll: float, strict: bool) -> str | None:
    """A few bad feeds are normal, unless the check is strict."""
    if not view.running:
        return Sentence("not_running")
    broken = sum(feed.state in ("failing", "gone") for feed in feeds)
    if broken == len(feeds):
        return NO_FEED_REACHED
    if 2 * broken >= len(feeds):
        return Sentence("feeds_failing", broken=broken, feeds=len(feeds))
    overdue = min(feed.due for feed in feeds if not feed.paused)
    if view.now - max(overdue, last_poll) > STALLED_AFTER:
        return Sentence("stalled")
    if strict and (troubled := broken + sum(feed.state == "stale" for feed in feeds)):
        return Sentence("feeds_troubled", troubled=troubled, feeds=len(feeds))
    return None
