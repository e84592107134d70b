"""The `follow` rule: each turn of what the user follows is pushed, outside the budget but paced."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from monitor.alerts.alert import Alert
from monitor.alerts.emerging import PUBLISHERS, inherits, is_enough
from monitor.alerts.evidence import is_backlog, topic_alert, topic_evidence
from monitor.alerts.marks import ANNOUNCED, FOLLOWED, PUSHED
from monitor.alerts.rules import Rules
from monitor.item import DAY, HOUR
from monitor.records.corrections import Scope
from monitor.records.news import EarlierPush
from monitor.text.sentences import Sentence
from monitor.topics.topic import Member, Step, Topic
from monitor.topics.tracker import Tracker

GAP = 2 * HOUR  # between two pushes for one follow; the turns that come meanwhile share the next


@dataclass(frozen=True)
class Follow:
    id: int  # of its correction
    scope: Scope
    after: int  # the last arrival before it
    has_turn: Callable[[Topic], bool]  # whether a topic is one of its turns, and not dismissed


class Following:
    def __init__(
        self, follows: Sequence[Follow], pushed: Mapping[int, float], tracker: Tracker, rules: Rules
    ) -> None:
        """`pushed` has the time of each follow's latest push."""
        self.follows, self._pushed = follows, dict(pushed)
        self._tracker, self._tallies, self._needed = tracker, rules.tallies, rules.publishers_needed

    def observe(self, step: Step) -> Iterator[Alert]:
        """After the other rules have seen the step."""
        cause = step.member
        before = self._tracker.members.get(cause.arrival - 1)
        for follow in self.follows:
            is_paused = self._is_paused(follow, cause)
            has_waited = not is_paused and (not before or self._is_paused(follow, before))
            topics = self._tracker.topics.values() if has_waited else step.grown
            turns = []
            for topic in self._untold(follow, topics, cause):
                # If it has risen already, only the channels that take no `rising` are left to tell.
                if inherits(topic, self._tallies.by_topic[topic.id].marks.get(PUSHED, 0)):
                    yield self._alert(follow, [topic], cause, EarlierPush("rising"))
                else:
                    turns.append(topic)
            if turns and not is_paused:
                self._pushed[follow.id] = cause.item.seen
                yield self._alert(follow, turns, cause)

    def _is_paused(self, follow: Follow, member: Member) -> bool:
        return follow.id in self._pushed and abs(member.item.seen - self._pushed[follow.id]) < GAP

    def _untold(self, follow: Follow, topics: Iterable[Topic], cause: Member) -> list[Topic]:
        """Its turns that have emerged, the most widely reported first."""
        tallies, found = self._tallies.by_topic, []
        for topic in topics:
            tally = tallies[topic.id]
            if (
                ANNOUNCED in tally.marks
                and is_enough(len(tally.publishers), len(topic.members), self._needed())
                and not inherits(topic, tally.marks.get(FOLLOWED, 0))
                and follow.has_turn(topic)
                and _is_news(topic, follow, cause.item.seen)
            ):
                found.append(topic)
        return sorted(found, key=lambda topic: (-len(tallies[topic.id].publishers), topic.id))

    def _alert(self, follow: Follow, turns: list[Topic], cause: Member, *earlier: EarlierPush) -> Alert:
        for topic in turns:
            self._tallies.mark(topic, FOLLOWED)
        lead, *others = map(self._tracker.headline, turns)
        details = [Sentence("followed_story") if follow.scope == "story" else Sentence("followed_topic")]
        details += [Sentence("also", title=other.item.headline, topic=other.topic) for other in others]
        evidence = topic_evidence(turns[0], lead)
        evidence = replace(evidence, details=tuple(details), earlier=earlier, follow=follow.id)
        return topic_alert("follow", turns[0], lead.item.headline, cause, evidence, push=True)


def _is_news(topic: Topic, follow: Follow, now: float) -> bool:
    """It had not emerged when the user began to follow, and most of it is from the last day."""
    members = topic.members.values()
    known = sum(member.arrival <= follow.after for member in members)
    recent = sum(abs(now - member.item.seen) < DAY for member in members)
    return known < min(PUBLISHERS, len(members)) and 2 * recent >= len(members) and not is_backlog(members)
