"""Weighted sums of features, and the record of them from which the weights are fitted."""

import numpy as np
from numpy.typing import NDArray

from monitor.system.jit import inner
from monitor.topics.kernel.state import State


@inner
def weighted_sum(weights: NDArray[np.float64], features: tuple[float, ...]) -> float:
    total = 0.0
    for j in range(len(features)):
        total += weights[j] * features[j]
    return total


@inner
def note(s: State, question: int, row: int, k: int, features: tuple[float, ...]) -> None:
    """Keep the features of a question about an item and a topic, if the state has room for examples."""
    tally = s.tally[0]
    if tally.examples < len(s.examples):
        example = s.examples[tally.examples]
        tally.examples += 1
        example.question, example.row, example.topic = question, row, s.topics[k].id
        example.size, example.topics = s.topics[k].originals, tally.topics
        for j in range(len(features)):
            example.features[j] = features[j]


@inner
def note_meaning(s: State, features: tuple[float, ...]) -> None:
    """Add the semantic features to the question that is noted next."""
    if s.tally[0].examples < len(s.examples):
        for j in range(len(features)):
            s.examples[s.tally[0].examples].meaning_features[j] = features[j]
