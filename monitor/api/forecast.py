"""What a watchlist or a mute would have done with the last week's items."""

from collections import Counter

from monitor.alerts.alert import Alert
from monitor.alerts.ration import WEEK
from monitor.alerts.settings import AlertSettings, Watchlist, WordRule
from monitor.alerts.tallies import Tallies
from monitor.alerts.watch import Watch
from monitor.api.view import View
from monitor.item import DAY, Item
from monitor.records.digest import Forecast
from monitor.records.news import StoredItem
from monitor.store.items import all_items, oldest_seen
from monitor.store.summaries import topic_row
from monitor.text.terms import Terms
from monitor.topics.standing import is_about
from monitor.topics.topic import Member, Topic

EXAMPLES = 3


def forecast(view: View, rule: WordRule) -> Forecast:
    since = view.now - WEEK
    first = oldest_seen(view.db, since)
    days = 0 if first is None else (view.now - first) / DAY
    found = list(view.selector.items(rule.parsed, since))[::-1]
    if not isinstance(rule, Watchlist):
        counts = Counter(item.topic for item in found)
        rows = [topic_row(view.db, topic) for topic in reversed(counts)]
        titles = [row.title for row in rows if is_about(counts[row.id], row.size)]
        return Forecast(days, len(found), len(titles), tuple(titles[:EXAMPLES]))
    # A spike is measured against all the news.
    alerts = _rehearse(rule, list(all_items(view.db, since)) if rule.spike else found)
    pushes = sum(alert.push for alert in alerts)
    examples = tuple(alert.title for alert in reversed(alerts[-EXAMPLES:]))
    return Forecast(
        days, len(found), len({alert.topic for alert in alerts}), examples, pushes, len(alerts) - pushes
    )


def _rehearse(watchlist: Watchlist, items: list[StoredItem]) -> list[Alert]:
    """Run the real rule over stored items, in the topics that they have today."""
    window, topics, alerts = dict[int, Member](), dict[int, Topic](), []
    tallies = Tallies(window, ())
    watch = Watch(AlertSettings(watchlists=(watchlist,)), tallies, window, ())
    for number, each in enumerate(items):
        times = each.seen.timestamp(), each.published.timestamp()
        item = Item(each.id, each.title, each.summary, *times, each.url, each.publisher, backlog=each.backlog)
        topic = topics.setdefault(each.topic, Topic(each.topic, section=each.section))
        member = Member(number, item, Terms([item.title], [], []), topic.id)
        window[number] = topic.members[number] = member
        tallies.update([member])
        if alert := watch.alert(member, topic):
            alerts.append(alert)
    return alerts
