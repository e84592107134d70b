"""Each topic's section: the one that its items vote for."""

from collections.abc import Mapping
from operator import add, neg

from monitor.sections.votes import Ballot, Votes, winner
from monitor.topics.topic import Step, Topic


class Sorter:
    def __init__(self, topics: Mapping[int, Topic], live: Ballot) -> None:
        """`topics` are the live ones, whose `section` this keeps right from now on."""
        self._topics, self._live, self._unsaved = topics, live, Ballot({}, {})
        self._tidy_at = 0
        for topic in topics.keys() & live.topics.keys():
            topics[topic].section = winner(live.topics[topic])

    def observe(self, step: Step, own: Votes) -> None:
        """`own` are the votes of the item that arrived."""
        self._live.items[step.member.arrival] = self._unsaved.items[step.member.arrival] = own
        self._add(step.member.topic, own)
        if step.left:
            for member in {m.arrival: m for m in step.joined if m.arrival in step.left}.values():
                if votes := self._live.items.get(member.arrival):
                    self._add(step.left[member.arrival], tuple(map(neg, votes)))
                    self._add(member.topic, votes)

    def take_changes(self, first_live: int) -> Ballot:
        """What has changed since the last call. What has left the live window is forgotten."""
        changes, self._unsaved = self._unsaved, Ballot({}, {})
        items, topics = self._live
        if len(items) > self._tidy_at:  # only now and then, or each commit would walk the whole window
            self._live = Ballot(
                {arrival: votes for arrival, votes in items.items() if arrival >= first_live},
                {topic: votes for topic, votes in topics.items() if topic in self._topics},
            )
            self._tidy_at = len(self._live.items) * 9 // 8
        return Ballot({a: votes for a, votes in changes.items.items() if a >= first_live}, changes.topics)

    def _add(self, topic_id: int, votes: Votes) -> None:
        if before := self._live.topics.get(topic_id):
            votes = tuple(map(add, before, votes))
        self._live.topics[topic_id] = self._unsaved.topics[topic_id] = votes
        if topic := self._topics.get(topic_id):
            topic.section = winner(votes)
