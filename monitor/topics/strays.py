"""Early members that only brush a topic. They stay in it, but do not count as its first report."""

import math
from collections import Counter
from itertools import chain
from statistics import median

from monitor.item import HOUR
from monitor.topics.naming import SHORTNESS, sampled_every
from monitor.topics.topic import Member, Topic

WITNESSES = 3  # later reports that it takes to judge an earlier one
MOST = 2  # more than that are the story's slow start
POOR_FIT = 0.5  # of the later reports' median
LOOSE_FIT = 0.7  # enough to doubt one that nobody followed for LONG_ALONE
LONG_ALONE = 6 * HOUR


def early_strays(topic: Topic) -> list[Member]:
    """The first reports, if their headlines share far less with the later ones than those do."""
    if len(topic.members) <= WITNESSES:
        return []
    members = sorted(topic.members.values(), key=lambda member: (member.item.time, member.arrival))
    for count in range(MOST):
        if not _is_stray(members[count], members[count + 1 :]):
            return members[:count]
    return members[:MOST]


def _is_stray(first: Member, later: list[Member]) -> bool:
    # Headlines in two languages share few words, however well they agree.
    sample = later[:: sampled_every(len(later))]
    headings = [set(m.terms.heading) for m in sample if m.language == first.language]
    if len(headings) < WITNESSES:
        return False
    own = set(first.terms.heading)
    uses = Counter(chain(own, *headings))

    def fit(heading: set[str]) -> float:
        return (sum(map(uses.__getitem__, heading)) - len(heading)) / math.sqrt(len(heading) + SHORTNESS)

    needed = LOOSE_FIT if later[0].item.time - first.item.time > LONG_ALONE else POOR_FIT
    return fit(own) < needed * median(map(fit, headings))
