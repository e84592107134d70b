"""The alert rules on a real database, with the test deciding where each item sits."""

from monitor.alerts.settings import AlertSettings
from monitor.config import Config
from monitor.engine.alerting import Alerting
from monitor.feeds.settings import Feed
from monitor.store.alerts import all_alerts
from monitor.store.database import writing
from monitor.stories.linker import Linker
from monitor.text.terms import Terms
from monitor.topics.topic import Member, Step, Topic
from tests.items import START, item


class Newsroom:
    """Stands in for the tracker. With `restarting`, the rules are rebuilt from the database at every step."""

    joins_languages = False

    def __init__(self, db, publishers="", restarting=False, **settings):
        feeds = tuple(Feed(f"https://{name}.example/rss", publisher=name) for name in publishers)
        self.config = Config(feeds=feeds, alerts=AlertSettings(**settings))
        self.db, self.restarting = db, restarting
        self.members, self.topics = {}, {}
        self.now, self.arrivals = START, 0
        self.restart()

    def restart(self):
        self.alerting = Alerting(self.db, self.config, self, Linker(), deliver=True)

    def report(
        self, topic, publishers, title=None, *, minutes=1, copy_of=None, moves=(), turn_from=None, **fields
    ):
        """An item on `topic` from each publisher. `moves` are (arrival, topic) pairs made along the way."""
        for publisher in publishers:
            self.now += 60 * minutes
            self.arrivals += 1
            arrived = item(title or f"story{topic}", publisher, self.now, id=str(self.arrivals), **fields)
            words = list(dict.fromkeys(arrived.title.lower().split()))
            member = Member(self.arrivals, arrived, Terms(words, [], words), copy_of=copy_of)
            self.members[self.arrivals] = member
            joined = [
                self._seat(self.members[arrival], to) for arrival, to in [(self.arrivals, topic), *moves]
            ]
            turned = joined if turn_from else []
            for each in turned:
                each.turned_from = turn_from
            grown = [self.topics[key] for key in dict.fromkeys(each.topic for each in joined)]
            self.alerting.observe(Step(member, grown, joined, turned))
            if self.restarting:
                self.alerts()
                self.restart()

    def other_news(self, count, minutes=1):
        for _ in range(count):
            self.report(10**6 + self.arrivals, "z", minutes=minutes)

    def move(self, arrivals, topic):
        self.report(10**6 + self.arrivals, "z", moves=[(arrival, topic) for arrival in arrivals])

    def expire_oldest(self):
        self._unseat(self.members.pop(min(self.members)))

    def alerts(self, kind=None):
        with writing(self.db):
            self.alerting.save()
        return [alert for alert in all_alerts(self.db) if kind in (None, alert.kind)]

    def alerted(self, kind):
        return [alert.topic for alert in self.alerts(kind)]

    def headline(self, topic):
        return topic.members[min(topic.members)]

    def vector(self, member):
        return dict.fromkeys(member.terms.title, len(member.terms.title) ** -0.5)

    def _seat(self, member, topic):
        if member.topic:
            self._unseat(member)
        member.topic = topic
        self.topics.setdefault(topic, Topic(topic)).members[member.arrival] = member
        return member

    def _unseat(self, member):
        del self.topics[member.topic].members[member.arrival]
        if not self.topics[member.topic].members:
            del self.topics[member.topic]
