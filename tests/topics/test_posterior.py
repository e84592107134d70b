"""With the paper's likelihood, the chain's states follow the posterior that enumeration gives."""

import math
from collections import Counter
from itertools import islice, product

import pytest

from monitor.text.terms import Terms
from monitor.topics.batch import chain
from monitor.topics.model import model_for
from monitor.topics.settings import TopicSettings

DOCUMENTS = ["aab", "abb", "ccc", "acc"]
WORDS = 3
SWEEPS = 30_000


def canonical(topics):
    numbers = {}
    return tuple(numbers.setdefault(topic, len(numbers)) for topic in topics)


def joint_probability(partition, discount):
    """By the chain rule, with theta = beta = 1: seat each document, then draw each word from its urn."""
    probability, sizes, urns = 1.0, Counter(), {}
    for seated, (topic, document) in enumerate(zip(partition, DOCUMENTS, strict=True)):
        weight = sizes[topic] - discount if sizes[topic] else 1 + discount * len(sizes)
        probability *= weight / (seated + 1)
        sizes[topic] += 1
        urn = urns.setdefault(topic, Counter())
        for word in document:
            probability *= (urn[word] + 1) / (urn.total() + WORDS)
            urn[word] += 1
    return probability


def exact_posterior(discount):
    partitions = {canonical(topics) for topics in product(range(4), repeat=4)}
    joint = {partition: joint_probability(partition, discount) for partition in partitions}
    return {partition: p / math.fsum(joint.values()) for partition, p in joint.items()}


def distance(a, b):
    return sum(abs(a.get(partition, 0) - b[partition]) for partition in b) / 2


@pytest.mark.parametrize(("prior", "discount", "other_discount"), [("dpm", 0, 0.5), ("pyp", 0.5, 0)])
def test_the_chain_matches_the_enumerated_posterior(prior, discount, other_discount):
    documents = [Terms([], list(document), []) for document in DOCUMENTS]
    states = chain(documents, model_for(TopicSettings(prior, "multinomial")), seed=1)
    visits = Counter(canonical(topics.tolist()) for topics in islice(states, SWEEPS))
    sampled = {partition: count / SWEEPS for partition, count in visits.items()}

    assert len(sampled) == 15
    assert distance(sampled, exact_posterior(discount)) < 0.015
    assert distance(sampled, exact_posterior(other_discount)) > 0.2
