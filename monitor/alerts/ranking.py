"""Which waves earn a push.

A wave's score is about the number of publishers that are saying one new thing now. Any wave is pushed when
that reaches the sure bar. Two kinds of topic have a second chance: a new one of few publishers, as an early
bet on its speed; and a pushed one that has grown many times over, as an escalation.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from monitor.alerts.budget import Budget
from monitor.alerts.likeness import LEAST_TOLD, Candidate, Lookalikes, Precedent
from monitor.alerts.verdict import Verdict, Veto, Way, closeness
from monitor.alerts.wave import Novelty, Profile, Wave, pace, profile_of
from monitor.item import HOUR
from monitor.sections.preferences import Preferences
from monitor.topics.topic import Member, Topic

HALF_LIFE: dict[Way, float] = {"sure": 4 * HOUR, "early": HOUR, "escalation": 4 * HOUR}
SMALL = 4  # publishers
HUGE, HUGE_AMONG_FEW = 7, 5  # publishers
HUGE_OVER_BAR = 1.5
OVERDUE, OVERDUE_OVER_BAR = 4, 3  # the publishers of a topic that is too big to stay untold
RETELLING = 3  # the least score for a wave that is at most half new; it falls to 0 for one that is all new
ESCALATION_BAR, ESCALATION_NEWS = 0.8, 0.5  # of the sure bar; and the share of it that must be new
NEW_TOPIC = 1  # the most earlier reports that a topic can have and still be new
SAMPLE, EARLIER_SAMPLE = 48, 12  # the latest reports stand for a wave, and for the ones before it
CANDIDATE_LIFE = 12 * HOUR

Bars = dict[Way, float]  # of the ways that are open to a wave


class Contender(NamedTuple):
    """A topic that is up for a push. Its items are in order of arrival."""

    topic: Topic
    reports: list[Member]  # its wave
    earlier: list[Member]  # the items that are too old for that
    may_escalate: bool
    unheard: int = 0  # the topic's publishers, unless it was pushed or began as backlog
    echoes: Sequence[Member] = ()  # its reports that say in another language what a push has told

    @property
    def is_new(self) -> bool:
        none_pushed = len(self.earlier) + len(self.reports) == len(self.topic.members)
        return none_pushed and len(self.earlier) <= NEW_TOPIC


class Stream(NamedTuple):
    """Where the stream stands."""

    now: float
    is_enough: Callable[[Sequence[Member]], bool]  # whether reports have the publishers that an alert takes
    share_of_day: float  # below 1 only on the first day of busy feeds


class Push(NamedTuple):
    way: Way
    headline: Member
    reports: list[Member]  # those that earned it


class _Attempt(NamedTuple):
    way: Way
    score: float
    bar: float

    @property
    def passes(self) -> bool:
        return self.score >= self.bar


class Ranking:
    def __init__(
        self,
        budget: Budget,
        remembered: Iterable[Candidate],
        vector: Callable[[Member], Profile],
        veto: Callable[[Topic], Veto | None],
    ) -> None:
        self.budget = budget
        self.preferences = Preferences()
        self.unsaved: dict[int, Candidate] = {}
        self._lookalikes = Lookalikes(remembered)
        self._vector = vector
        self._veto = veto

    def judge(self, contender: Contender, stream: Stream) -> Push | None:
        topic, reports, now = contender.topic, contender.reports[-SAMPLE:], stream.now
        publishers, bars = count_publishers(contender.reports), self._bars(contender, now)
        candidate = self._open_candidate(topic, now)

        # Most waves fall short even at full weight. Of those, only a new topic's first is read, for routine.
        worth = {report: self.preferences.of_publisher(report.item.publisher) for report in reports}
        at_best = _attempt(Novelty(worth, {}, 1, 1), bars, now)
        verdict = Verdict("slow", now, reports[-1].headline, publishers, at_best.score, at_best.bar)
        profile: Profile = {}
        push = None
        if at_best.passes:
            wave = Wave({report: self._vector(report) for report in reports}, worth)
            verdict, push = self._weigh(wave, contender, bars, stream, verdict)
            profile = wave.profile
        elif contender.is_new and not candidate:
            profile = self._profile(reports)

        candidate = candidate or self._lookalikes.open(topic.id, verdict._replace(outcome="slow", score=0))
        if push and (veto := self._veto(topic)):
            verdict, push = verdict._replace(outcome=veto), None
        elif push and not self.preferences.of_section(topic.section):
            verdict, push = verdict._replace(outcome="unwanted"), None
        elif push and not self._claim(candidate, verdict, bars, stream):
            verdict, push = verdict._replace(outcome="budget"), None

        candidate.publishers = max(candidate.publishers, publishers)
        candidate.verdict = max(verdict, candidate.verdict, key=closeness)
        if push:
            self._lookalikes.describe(candidate, self._profile(push.reports))
        elif profile and not candidate.profile:
            self._lookalikes.describe(candidate, profile)
        self.unsaved[candidate.id] = candidate
        return push

    def _profile(self, reports: Iterable[Member]) -> Profile:
        return profile_of(list(map(self._vector, reports)))

    def _bars(self, contender: Contender, now: float) -> Bars:
        # A section that is off keeps the usual bars, so that `why` can tell what it would have earned.
        interest = self.preferences.of_section(contender.topic.section) or 1
        sure, early = (bar / interest for bar in self.budget.bars(now))
        bars: Bars = {"sure": sure}
        if contender.is_new and count_publishers(contender.reports) <= SMALL:
            bars["early"] = early
        if contender.may_escalate:
            bars["escalation"] = ESCALATION_BAR * sure
        return bars

    def _open_candidate(self, topic: Topic, now: float) -> Candidate | None:
        latest = self._lookalikes.latest.get(topic.id)
        is_open = latest and not latest.verdict.pushed and abs(now - latest.at) < CANDIDATE_LIFE
        return latest if is_open else None

    def _weigh(
        self, wave: Wave, contender: Contender, bars: Bars, stream: Stream, slow: Verdict
    ) -> tuple[Verdict, Push | None]:
        """Judge a wave by what is new in it."""
        sources = self._lookalikes.precedents(wave.profile, stream.now, huge=slow.publishers >= HUGE)
        sources += self._echoed(wave.profile, contender)
        # Its earlier reports are old news only to other publishers. The user must hear of it once.
        is_overdue = contender.unheard >= max(OVERDUE, OVERDUE_OVER_BAR * bars["sure"])
        if contender.earlier and not is_overdue:
            earlier = contender.earlier[-EARLIER_SAMPLE:]
            sources.append(Precedent("running", None, self._used_before(wave.profile, earlier)))
        novelty = wave.against(_strongest(source.words for source in sources))
        best = _attempt(novelty, bars, stream.now)
        verdict = slow._replace(score=best.score, bar=best.bar)
        if best.passes and stream.is_enough(reports := novelty.reports):
            push = Push(best.way, wave.headline(novelty, stream.now), reports)
            title, publishers = push.headline.headline, count_publishers(reports)
            return verdict._replace(outcome=best.way, title=title, publishers=publishers), push
        if sources and _attempt(wave.against({}), bars, stream.now).passes:
            cause = max(sources, key=lambda source: _overlap(wave.profile, source.words))
            verdict = verdict._replace(outcome=cause.why, resembles=cause.topic)
        return verdict, None

    def _echoed(self, terms: Profile, contender: Contender) -> list[Precedent]:
        words = self._profile(contender.echoes)
        told = {term: LEAST_TOLD * weight for term, weight in words.items() if term in terms}
        return [Precedent("told", contender.topic.id, told)] if told else []

    def _used_before(self, terms: Iterable[str], earlier: list[Member]) -> Profile:
        """Their mean weights, as if there were one more item: one rumour does not make news old."""
        sums, count = dict.fromkeys(terms, 0.0), len(earlier) + 1
        for vector in map(self._vector, earlier):
            for term in sums.keys() & vector.keys():
                sums[term] += vector[term]
        return {term: total / count for term, total in sums.items()}

    def _claim(self, candidate: Candidate, verdict: Verdict, bars: Bars, stream: Stream) -> bool:
        """Whether there is room. A wave that finds none tries again, but raises the bar only once."""
        huge = verdict.publishers >= _huge_from(bars["sure"])
        pushed = self.budget.has_room(stream.now, huge=huge, share_of_day=stream.share_of_day)
        if pushed or not candidate.claimed:
            sure, small = verdict.outcome == "sure", verdict.publishers <= SMALL
            self.budget.claim(stream.now, sure=sure, small=small, pushed=pushed, huge=huge)
        candidate.claimed = True
        return pushed


def count_publishers(reports: Iterable[Member]) -> int:
    return len({report.item.publisher_key for report in reports})


def _huge_from(bar: float) -> int:
    """The publishers of a plainly huge event: fewer where the bar is low, and more where it is very high."""
    return max(HUGE_AMONG_FEW, min(HUGE, math.ceil(2 * bar)), math.floor(HUGE_OVER_BAR * bar))


def _attempt(novelty: Novelty, bars: Bars, now: float) -> _Attempt:
    """By the first way that passes, or else by the sure one."""
    least = RETELLING * min(1, 2 * (1 - novelty.share))
    attempts = [
        _Attempt(way, novelty.agreement * pace(novelty.weights, now, HALF_LIFE[way]), max(bar, least))
        for way, bar in bars.items()
        if way != "escalation" or novelty.share >= ESCALATION_NEWS
    ]
    return next((attempt for attempt in attempts if attempt.passes), attempts[0])


def _strongest(profiles: Iterable[Profile]) -> Profile:
    strongest: Profile = {}
    for profile in profiles:
        for term, weight in profile.items():
            if weight > strongest.get(term, 0):
                strongest[term] = weight
    return strongest


def _overlap(one: Profile, other: Profile) -> float:
    return sum([one[term] * min(one[term], weight) for term, weight in other.items()])
