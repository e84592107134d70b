"""Describing a topic by its own headlines and words."""

import math
from collections.abc import Callable
from heapq import nlargest

from monitor.topics.topic import Member, Topic

KEYWORDS = 5
PROFILE_TERMS = 30
SAMPLE = 24  # members that stand for a big topic
SHORTNESS = 5  # terms added to a headline's length, so that a bare name does not win

Weigh = Callable[[Member, list[str]], list[float]]  # the weights of terms in a member's topic


def headline(topic: Topic, weigh: Weigh) -> Member:
    """The member whose title says most of what the topic says."""

    def fit(member: Member) -> tuple[bool, float]:
        terms = member.terms.title or member.terms.summary
        return bool(member.item.title), sum(weigh(member, terms)) / math.sqrt(len(terms) + SHORTNESS)

    members = _sample(topic)
    return max(members, key=fit) if len(members) > 1 else members[0]


def keywords(topic: Topic, weigh: Weigh) -> list[str]:
    """The heaviest words of its headlines, each as it was first written."""
    found: dict[str, tuple[float, str]] = {}
    for member in reversed(_sample(topic)):
        words = member.terms.title[: len(member.terms.shown)]
        found.update(zip(words, zip(weigh(member, words), member.terms.shown, strict=True), strict=True))
    return [word for _, word in sorted(found.values(), reverse=True) if not word[0].isdigit()][:KEYWORDS]


def profile(topic: Topic, weigh: Weigh) -> dict[str, float]:
    """Its heaviest terms, as a vector of length 1."""
    weights: dict[str, float] = {}
    for member in _sample(topic):
        terms = member.terms.title + member.terms.summary
        weights.update(zip(terms, weigh(member, terms), strict=True))
    heaviest = nlargest(PROFILE_TERMS, filter(weights.get, weights), key=weights.__getitem__)
    length = math.hypot(*(weights[term] for term in heaviest))
    return {term: weights[term] / length for term in heaviest}


def _sample(topic: Topic) -> list[Member]:
    arrivals = sorted(topic.members)
    return [topic.members[arrival] for arrival in arrivals[:: len(arrivals) // SAMPLE + 1]]
