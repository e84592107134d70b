"""Describing a topic by its own headlines and words."""

import math
from collections.abc import Callable
from heapq import nlargest

from monitor.text.script import HAN_RUN
from monitor.topics.topic import Member, Topic

KEYWORDS = 5
PROFILE_TERMS = 30
SAMPLE = 24  # members that stand for a big topic
SHORTNESS = 5  # terms added to a headline's length, so that a bare name does not win

Weigh = Callable[[Member, list[str]], list[float]]  # the weights of terms in a member's topic


def headline(topic: Topic, weigh: Weigh) -> Member:
    """The member whose title says most of what the topic says."""

    def fit(member: Member) -> tuple[bool, float]:
        terms = member.terms.heading
        return bool(member.item.title), sum(weigh(member, terms)) / math.sqrt(len(terms) + SHORTNESS)

    members = _sample(topic)
    return max(members, key=fit) if len(members) > 1 else members[0]


def keywords(topic: Topic, lead: Member, weigh: Weigh) -> list[str]:
    """The heaviest words of its headlines, written as `lead` writes them, or else as they first were."""
    members = _sample(topic)
    found: dict[str, tuple[float, str]] = {}
    for member in dict.fromkeys([lead, *members]):
        words = member.terms.heading[: len(member.terms.shown)]
        found = (
            dict(zip(words, zip(weigh(member, words), member.terms.shown, strict=True), strict=True)) | found
        )
    chosen = [word for _, word in sorted(found.values(), reverse=True) if not word[0].isdigit()][:KEYWORDS]
    if len(members) == 1 or members[0].item.title.isascii():
        return chosen
    titles = " ".join(member.item.title for member in members)
    chosen = list(dict.fromkeys(_completed(word, titles) for word in chosen))
    return [word for word in chosen if not any(word in longer != word for longer in chosen)]


def _completed(word: str, titles: str) -> str:
    """A segmenter cuts many three-character names short. The headlines show the character that it lost."""
    sequels = [rest[:2] for rest in titles.split(word)[1:]]
    if len(word) != 2 or len(sequels) < 3 or len(set(sequels)) == 1:
        return word
    lost = sequels[0][:1]
    return word + lost if HAN_RUN.match(lost) and all(s.startswith(lost) for s in sequels) else word


def profile(topic: Topic, weigh: Weigh) -> dict[str, float]:
    """Its heaviest terms, as a vector of length 1."""
    weights: dict[str, float] = {}
    for member in _sample(topic):
        terms = member.terms.both
        weights.update(zip(terms, weigh(member, terms), strict=True))
    heaviest = nlargest(PROFILE_TERMS, filter(weights.get, weights), key=weights.__getitem__)
    length = math.hypot(*(weights[term] for term in heaviest))
    return {term: weights[term] / length for term in heaviest}


def _sample(topic: Topic) -> list[Member]:
    arrivals = sorted(topic.members)
    return [topic.members[arrival] for arrival in arrivals[:: len(arrivals) // SAMPLE + 1]]
