"""Every rule that an arrival can fire. The rules keep their memory in marks on items."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from monitor.alerts.alert import Alert
from monitor.alerts.backlog import Backlog
from monitor.alerts.budget import Budget, Claim
from monitor.alerts.emerging import inherits, is_enough, publishers_needed
from monitor.alerts.evidence import evidence_of, is_backlog, topic_alert, topic_evidence
from monitor.alerts.likeness import Candidate
from monitor.alerts.marks import ANNOUNCED, ESCALATED, FOLLOWED, INHERITED, PUSHED, Mark
from monitor.alerts.ranking import Contender, Push, Ranking, Stream, count_publishers
from monitor.alerts.settings import AlertSettings
from monitor.alerts.subjects import Subjects
from monitor.alerts.tallies import Tallies, Tally
from monitor.alerts.verdict import Veto
from monitor.alerts.watch import Watch
from monitor.alerts.wave import SPAN
from monitor.item import DAY, HOUR
from monitor.records.news import EarlierPush
from monitor.text.sentences import Sentence
from monitor.topics.topic import Member, Step, Topic
from monitor.topics.tracker import Tracker

AGAIN_AFTER = 2 * HOUR  # a publisher that returns to a topic sooner adds little to its pace
ECHO_SPAN, ECHOES = 12 * HOUR, 3  # after a push, so many reports in the other language only repeat it
BUSY_START = 100  # items, after which a first day's budget is spread over that day


class Past(NamedTuple):
    """What the rules remember from before a restart."""

    marks: Iterable[tuple[int, Mark]]  # by arrival
    candidates: list[Candidate]
    claims: list[Claim]
    backlog: Backlog
    hits: list[Alert]  # the last week's watch alerts


class Rules:
    def __init__(
        self,
        tracker: Tracker,
        settings: AlertSettings,
        publishers: int,
        past: Past,
        is_dismissed: Callable[[int], bool],
    ) -> None:
        self.tallies = Tallies(tracker.members, past.marks)
        self.watch = Watch(settings, self.tallies, tracker.members, past.hits)
        self._mutes = mutes = Subjects({number: mute.parsed for number, mute in enumerate(settings.mutes)})

        def veto(topic: Topic) -> Veto | None:
            if is_dismissed(topic.id):
                return "dismissed"
            return "muted" if mutes.words_in(topic) else None

        budget = Budget(settings.daily_budget, past.claims)
        self.ranking = Ranking(budget, past.candidates, tracker.vector, veto)
        self.backlog = past.backlog
        self._tracker = tracker
        self._publishers = publishers
        self._factor = settings.escalate_factor

    def observe(self, step: Step) -> list[Alert]:
        self.tallies.update(step.joined)
        member, alerts = step.member, []
        if self.backlog.is_settled(member.item.seen):
            alerts.append(self.backlog.sum_up())
        if step.turned or step.parted:
            alerts += self._start_afresh(step)
        if self.watch.watchlists and (hit := self.watch.alert(member, self._tracker.topics[member.topic])):
            alerts.append(hit)
        for topic in step.grown:
            if len(topic.members) > 1:
                alerts += self._follow(topic, step)
        if alerts:
            self.backlog.record(alerts)
        return alerts

    def publishers_needed(self) -> int:
        return publishers_needed(self._publishers, len(self.tallies.publishers))

    def _start_afresh(self, step: Step) -> Iterator[Alert]:
        """What was said of these items was said of another event. If a push did tell them, its words show."""
        for member in step.turned + step.parted:
            for mark in *INHERITED, PUSHED:
                self.tallies.unmark_item(member, mark)
        topics, turned = self._tracker.topics, step.turned
        left = topics.get(turned[0].turned_from or 0) if turned else None
        if left and (hit := self.watch.turn(turned, topics[turned[0].topic], left, step.member)):
            yield hit

    def _follow(self, topic: Topic, step: Step) -> Iterator[Alert]:
        """Announce a topic that has grown, if it is due, and put its wave up for a push."""
        tally, cause = self.tallies.by_topic[topic.id], step.member
        for mark in INHERITED:
            if mark in tally.marks and inherits(topic, tally.marks[mark]):
                self.tallies.mark(topic, mark, step.joined)
        if not is_enough(len(tally.publishers), len(topic.members), self.publishers_needed()):
            return
        if emerges := tally.marks.get(ANNOUNCED) != len(topic.members):
            yield self._announce(topic, cause)
        contender = self._contender(topic, step, emerges)
        if contender and (push := self.ranking.judge(contender, self._stream(cause.item.seen))):
            yield self._push(contender, push, cause)

    def _announce(self, topic: Topic, cause: Member) -> Alert:
        self.tallies.mark(topic, ANNOUNCED)
        lead = self._tracker.headline(topic)
        evidence = replace(topic_evidence(topic), muted=tuple(self._mutes.words_in(topic)))
        return topic_alert("emerging", topic, lead.headline, cause, evidence, push=False)

    def _contender(self, topic: Topic, step: Step, emerges: bool) -> Contender | None:
        """None unless the step has added to a wave that has enough publishers."""
        now, marks_on = step.member.item.seen, self.tallies.marks_on
        members = [topic.members[arrival] for arrival in sorted(topic.members)]
        untold, earlier = [], []
        for member in members:
            if abs(now - member.item.time) > SPAN:
                earlier.append(member)
            elif not (member.item.backlog or PUSHED in marks_on(member)):
                untold.append(member)
        if self._is_enough(untold) and (emerges or _gained_publisher(untold, step)):
            tally = self.tallies.by_topic[topic.id]
            is_known = tally.marks_of("pushed_at_size") or any(member.item.backlog for member in members)
            unheard = 0 if is_known else len(tally.publishers)
            may_escalate = self._size_to_escalate(topic) is not None
            return Contender(topic, untold, earlier, may_escalate, unheard, self._echoes(members, now))
        if emerges:  # On slow feeds that can take days. The topic has one chance, with all its reports.
            untold = [member for member in members if PUSHED not in marks_on(member)]
            if self._is_enough(untold) and not is_backlog(untold):
                return Contender(topic, untold, [], may_escalate=False)
        return None

    def _echoes(self, members: list[Member], now: float) -> list[Member]:
        """A lately pushed topic's first reports in the other language. Only their words are new."""
        if not self._tracker.joins_languages:
            return []
        recent = [member for member in members if abs(now - member.item.time) < ECHO_SPAN]
        told = [member.language for member in recent if PUSHED in self.tallies.marks_on(member)]
        if not told:
            return []
        language = mode(told)
        return [member for member in recent if member.language != language][:ECHOES]

    def _push(self, contender: Contender, push: Push, cause: Member) -> Alert:
        topic, title = contender.topic, push.headline.item.headline
        evidence = replace(evidence_of(push.reports, push.headline), backlog=False)
        if push.way == "escalation":
            growth = Sentence("grown", was=self._size_to_escalate(topic), n=len(topic.members))
            alert = topic_alert("escalation", topic, title, cause, replace(evidence, details=(growth,)), True)
            self.tallies.mark(topic, ESCALATED)
        else:
            evidence = replace(
                evidence, earlier=self._hits_on(contender.reports, self.tallies.by_topic[topic.id])
            )
            alert = topic_alert("rising", topic, title, cause, evidence, push=True)
        for report in contender.reports:
            self.tallies.mark_item(report, PUSHED)
            self.tallies.mark_item(report, Mark("pushed_at_size", size=len(topic.members)))
        return alert

    def _hits_on(self, reports: list[Member], tally: Tally) -> tuple[EarlierPush, ...]:
        """The watchlists and follows that told of these very reports, and not of the topic's older news."""
        counts = Counter(mark for report in reports for mark in self.tallies.marks_on(report))
        watched = (mark for mark in tally.marks_of("watched") if counts[mark] == tally.marks[mark])
        followed = [EarlierPush("follow")] if counts[FOLLOWED] == tally.marks.get(FOLLOWED) else []
        return (*(EarlierPush("watch", mark.watchlist) for mark in sorted(watched)), *followed)

    def _size_to_escalate(self, topic: Topic) -> int | None:
        """Its size at its first push, if it has grown enough since and has not escalated."""
        tally = self.tallies.by_topic[topic.id]
        then = min((mark.size for mark in tally.marks_of("pushed_at_size")), default=0)
        has_grown = self._factor and then and len(topic.members) >= self._factor * then
        return then if has_grown and tally.marks.get(ESCALATED) != len(topic.members) else None

    def _is_enough(self, reports: Sequence[Member]) -> bool:
        return is_enough(count_publishers(reports), len(reports), self.publishers_needed())

    def _stream(self, now: float) -> Stream:
        first = self.tallies.oldest
        is_busy_start = first.arrival == 1 and len(self._tracker.members) > BUSY_START
        share_of_day = abs(now - first.item.seen) / DAY if is_busy_start else 1
        return Stream(now, self._is_enough, share_of_day)


def _gained_publisher(wave: list[Member], step: Step) -> bool:
    since, joined = step.member.item.seen - AGAIN_AFTER, set(step.joined)
    lately = {
        report.item.publisher_key for report in wave if report not in joined and report.item.time > since
    }
    return any(report in joined and report.item.publisher_key not in lately for report in wave)
