"""Every rule that an arrival can fire, in order."""

from monitor.alerts.alert import Alert, topic_alert
from monitor.alerts.census import Census
from monitor.alerts.emerging import ANNOUNCED, emerges, inherits, publishers_needed
from monitor.topics.topic import Step
from monitor.topics.tracker import Tracker


class Rules:
    def __init__(self, tracker: Tracker, publishers: int) -> None:
        self.census = Census(tracker.members)
        self._tracker = tracker
        self._publishers = publishers

    def observe(self, step: Step) -> list[Alert]:
        census, alerts = self.census, []
        census.update(step.joined)
        needed = publishers_needed(self._publishers, len(census.outlets))
        for topic in step.grown:
            if not topic.members:
                continue
            tally = census.tallies[topic.id]
            if inherits(topic, tally.marks.get(ANNOUNCED, 0)):
                census.mark(topic, ANNOUNCED, step.joined)
            elif emerges(topic, tally, needed):
                census.mark(topic, ANNOUNCED)
                title = self._tracker.headline(topic).item.headline
                alerts.append(topic_alert("emerging", topic, title, step.member))
        return alerts
