"""The sampler's scores in plain Python, from the definitions in docs/model.md. Slow, and easy to check.

It describes a stream whose items are all live and were weighed together. An item is a `Document`, and a topic
is a list of items that are not copies.
"""

import math
from collections import Counter
from itertools import combinations
from statistics import fmean

from monitor.item import DAY, HOUR
from monitor.text.roles import MAYBE_NAME, NAME, NUMBER, PAIR, PLACE, WORD
from monitor.topics.weights import JoinScore, MergeScore, TurnScore


def weights(item):
    found = {}
    for term, role in zip(item.terms.title, item.terms.roles, strict=False):
        found[term] = 0.35 if role == PAIR else 1.0
    for position, term in enumerate(item.terms.summary):
        found[term] = found[term] + 0.55 if term in found else 0.9 / (1 + position / 32)
    return found


def roles(item):
    found = {}
    for term, role in zip(item.terms.both, item.terms.roles, strict=True):
        if found.get(term, MAYBE_NAME) == MAYBE_NAME:
            found[term] = role
    return found


def total(vectors):
    summed = Counter()
    for vector in vectors:
        summed.update(vector)
    return summed


def dot(a, b):
    return sum(value * b.get(term, 0) for term, value in a.items())


def cosine(a, b):
    return dot(a, b) / math.sqrt(dot(a, a) * dot(b, b))


def delay(seconds):
    return math.log1p(abs(seconds) / (2 * DAY))


def days_too_old(seconds):
    return max(0, abs(seconds) / DAY - 5)


class Stream:
    def __init__(self, items, first_topics):
        """`first_topics` has the topic that each item was given on arrival, or None while it has none."""
        self.items, self.background, last_topic = items, Counter(), {}
        for item, topic in zip(items, first_topics, strict=True):
            for term in weights(item):
                self.background[term] += topic is None or last_topic.get(term) != topic
                last_topic[term] = topic
        self.uses = Counter(use for item in items for use in roles(item).items())

    def vector(self, item):
        rarity = {
            term: math.log((len(self.items) + 50) / (self.background[term] + 1)) for term in weights(item)
        }
        vector = {term: weight * rarity[term] ** 0.68 for term, weight in weights(item).items()}
        return {term: value / math.sqrt(dot(vector, vector)) for term, value in vector.items()}

    def timely(self):
        return math.log1p(min(self.items[-1].time - self.items[0].time, DAY) / (6 * HOUR))

    def how_surely_a_name(self, term, role):
        if role in (NAME, MAYBE_NAME):
            return (self.uses[term, NAME] + 0.5) / (self.uses[term, NAME] + self.uses[term, WORD] + 1)
        return role == PLACE

    def lacking(self, item, other_side, own_topic=None):
        """The shares of a heading's names, places, own names and numbers that the other side lacks."""
        theirs, role = total(map(weights, other_side)), roles(item)

        def share(counts, topic):
            held = lacked = 0
            for term in item.terms.heading:
                agreed = min(1, total(map(weights, topic))[term] / len(topic)) if topic else 1
                weight = self.vector(item)[term] * counts(term, role[term]) * agreed
                held += weight
                lacked += weight * agreed * (term not in theirs)
            return lacked / (held + 0.05)

        first = item.terms.heading[0]
        subject = (first not in theirs) * min(1, 2 * self.how_surely_a_name(first, role[first]))
        return (
            share(self.how_surely_a_name, own_topic),
            share(lambda _, role: role == PLACE, own_topic),
            max(subject, share(self.how_surely_a_name, None)),
            share(lambda _, role: role == NUMBER, None),
        )

    def contradiction(self, one, other, speakers):
        """Of names, and of facts, from the two sides' `lacking`."""
        names, places, own_names, numbers = (a * b for a, b in zip(one, other, strict=True))
        series = own_names * (speakers[0].publisher == speakers[1].publisher)
        unlearned = names * 200 / (200 + len(self.items))
        return names, min(1, max(places, math.sqrt(own_names * numbers), series) + unlearned)

    def monologue(self, item, topic):
        """For a window of exactly 24 items, which is the kernel's sample."""
        own = sum(member.publisher == item.publisher for member in topic)
        share = fmean(each.publisher == item.publisher for each in self.items)
        return max(0, own - len(topic) * (1 + share) / 2 - 1.5)

    def join(self, item, topic, began, others):
        """`began` is when the topic did, and `others` are the rest of the candidate topics."""
        x, counts, vector = weights(item), total(map(weights, topic)), self.vector(item)
        centre, length = total(map(self.vector, topic)), sum(x.values())
        share = {term: self.background[term] / (self.background.total() + 600) for term in x}
        hits = sum(x[w] * math.log1p(counts[w] ** 2 / (counts[w] + 1) / (130 * share[w])) for w in x)
        nearest = max(topic, key=lambda member: dot(vector, self.vector(member)))
        names, facts = self.contradiction(
            self.lacking(item, topic), self.lacking(nearest, [item], topic), (item, nearest)
        )
        words = (hits - length * math.log1p(counts.total() / 130)) / length**0.36
        return JoinScore(
            constant=1,
            words=words,
            cosine=cosine(vector, centre),
            mean_cosine=dot(vector, centre) / len(topic),
            delay=delay(item.time - fmean(member.time for member in topic)),
            timely=self.timely(),
            rivals=sum(max(dot(vector, self.vector(member)) for member in other) for other in others) / 4,
            other_names=names,
            look_alike=facts * max(cosine(vector, centre), words / 12),
            age=days_too_old(item.time - began),
            monologue=self.monologue(item, topic),
        )

    def merge(self, topics, speakers, began):
        """Each argument is a pair: the topics, the member that speaks for each, and when each began."""
        one, other = topics
        names, facts = self.contradiction(
            self.lacking(speakers[0], other, one), self.lacking(speakers[1], one, other), speakers
        )
        return MergeScore(
            constant=1,
            cosine=math.log(max(0.01, cosine(*(total(map(self.vector, topic)) for topic in topics)))),
            delay=delay(fmean(member.time for member in one) - fmean(member.time for member in other)),
            timely=self.timely(),
            length=math.log(fmean(sum(weights(member).values()) for member in one + other) / 12),
            imbalance=abs(math.log(len(one) / len(other))),
            other_names=names,
            look_alike=facts,
            age=days_too_old(began[0] - began[1]),
        )

    def turn(self, burst, rest, word):
        """`burst` has a topic's latest reports with `word` in their headings, and `rest` its other ones."""
        start, use = burst[0].time, fmean(weights(report)[word] for report in burst)
        speakers = burst[-1], rest[-1]
        names, _ = self.contradiction(
            self.lacking(speakers[0], rest, burst), self.lacking(speakers[1], burst, rest), speakers
        )
        return TurnScore(
            constant=1,
            publishers=math.log(min(8, len({report.publisher for report in burst}))),
            crowd=math.log(max(1, len({item.publisher for item in self.items[-96:]}) / 16)),
            span=math.log1p((burst[-1].time - start) / (HOUR / 4)),
            agreement=fmean(dot(a, b) for a, b in combinations(map(self.vector, burst), 2)),
            staleness=total(map(weights, rest))[word] / use / len(rest),
            youth=1 / (1 + (start - rest[0].time) / (3 * HOUR)),
            other_names=names,
        )
