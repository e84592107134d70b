"""How the ranking judged a wave, and that in words."""

from typing import Literal, NamedTuple, get_args

from monitor.i18n import N_, _
from monitor.text.wording import counted

Stale = Literal["told", "routine", "running"]  # why a wave's words were not new
Way = Literal["sure", "early", "escalation"]  # to earn a push
Veto = Literal["dismissed", "muted", "unwanted"]  # the user's
Outcome = Literal[Way, "budget", Veto, "slow", "alike", Stale]  # only release 0.1.0 gave "alike"
_OUTCOMES: dict[Outcome, str] = {
    "sure": N_("it earned a push ({score})"),
    "early": N_("it earned a push as an early bet on a fast new topic ({score})"),
    "escalation": N_("it earned a push as an escalation ({score})"),
    "budget": N_("the daily budget was spent ({score})"),
    "dismissed": N_("you had dismissed it"),
    "muted": N_("a mute matches it"),
    "unwanted": N_("you had asked for none of its section"),
    "slow": N_("too few publishers said the same thing at once ({score})"),
    "told": N_("the push on topic {topic} had told it ({score})"),
    "routine": N_("it was routine, like topic {topic} on an earlier day ({score})"),
    "alike": N_("it was too like topic {topic} ({score})"),
    "running": N_("it said little that the topic's earlier reports had not ({score})"),
}


_WAYS, _WITHHELD = get_args(Way), ("budget", *get_args(Veto))


class Verdict(NamedTuple):
    outcome: Outcome
    at: float
    title: str
    publishers: int
    score: float
    bar: float
    resembles: int | None = None  # for `told` and `routine`, the topic that had said it

    @property
    def pushed(self) -> bool:
        return self.outcome in _WAYS


def closeness(verdict: Verdict) -> tuple[bool, bool, bool, float]:
    """How near an attempt came to a push."""
    return (
        verdict.pushed,
        verdict.outcome in _WITHHELD,
        verdict.outcome != "slow",
        verdict.score,
    )


def explain(verdict: Verdict) -> str:
    values = {"publishers": counted(verdict.publishers, "publisher"), "score": verdict.score}
    if verdict.bar >= 0.05:
        score = _("{publishers} scored {score:.1f} against a bar of {bar:.1f}", bar=verdict.bar, **values)
    else:
        score = _("{publishers} scored {score:.1f}, with no bar to clear", **values)
    return _(_OUTCOMES[verdict.outcome], score=score, topic=verdict.resembles)
