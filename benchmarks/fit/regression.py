"""Weights from the questions that the sampler itself asks on a labelled stream, and their right answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.fit.labelled import Grouping, Labelled
from monitor.topics.kernel.candidates import CANDIDATES
from monitor.topics.kernel.state import ARRIVAL, MERGE
from monitor.topics.model import Model
from monitor.topics.sampler import Sampler
from monitor.topics.weights import JoinMeaning, MergeMeaning

Floats = NDArray[np.float64]

MOST_QUESTIONS = 4000  # of one kind from one set in one round
FOREIGN = {ARRIVAL: JoinMeaning._fields.index("foreign"), MERGE: MergeMeaning._fields.index("foreign")}
RIDGE = 1e-4
MISSED_TURN = 4.0  # the cost of a missed turn, and
BROKEN_EVENT = 2.0  # of one in the middle of an event, where a needless turn elsewhere costs 1


class Option(NamedTuple):
    features: Floats
    prior: float  # the part of its score that is not fitted
    right: bool


class Question(NamedTuple):
    """One of the options may be taken, or none, which scores 0."""

    options: list[Option]
    weight: float = 1.0


@dataclass
class Questions:
    join: list[Question] = field(default_factory=list)
    merge: list[Question] = field(default_factory=list)
    turn: list[Question] = field(default_factory=list)


def ask(stream: Labelled, model: Model, most: int = MOST_QUESTIONS) -> Questions:
    sampler = Sampler(model._replace(examples=64), 0, stream.centres)
    grouping, asked = Grouping(), Questions()
    by_meaning = stream.centres is not None
    join = model.join_meaning if by_meaning else model.join
    stories: defaultdict[int, Counter[str]] = defaultdict(Counter)  # each topic's labels
    for placements, oldest in stream.play(sampler, run=1):
        choices = defaultdict(dict)
        for kind, row, topic, size, topics, features, semantic in sampler.examples().tolist():
            given, across = 0.0, False  # with sentence vectors, the words' score is not fitted
            if by_meaning and kind in (ARRIVAL, MERGE):
                by_words = model.merge if kind == MERGE else model.join
                given, features = features[: len(by_words)] @ by_words, semantic
                across = features[FOREIGN[kind]] > 0.5
            label, held = stream.labels[oldest + row], stories[topic]
            own = grouping.topic.get(oldest + row, placements[0].topic)
            if kind not in (ARRIVAL, MERGE):
                if label or stream.has_events:
                    is_event = label and stream.has_events and stream.absorbs(grouping.members[topic], label)
                    cost = MISSED_TURN if is_event else BROKEN_EVENT if label else 1.0
                    asked.turn.append(Question([Option(features, 0.0, bool(is_event))], cost))
            elif stream.has_events:
                continue  # too few of its items have labels
            elif across and not (held.total() and (stories[own].total() if kind == MERGE else label)):
                # What has no label is of no labelled event, and is seldom of one event in both languages.
                wrong = Option(features, given, False)
                if kind == MERGE:
                    asked.merge.append(Question([wrong], max(1, len(grouping.members[own])) ** -0.5))
                else:
                    choices[row, topics].setdefault(topic, (wrong, size))
            elif kind == MERGE and (pairs := stories[own].total() * held.total()):
                right = 2 * sum(count * held[story] for story, count in stories[own].items()) >= pairs
                # A merge of fragments spares a repeated alert only while they are small.
                asked.merge.append(Question([Option(features, given, right)], stories[own].total() ** -0.5))
            elif kind == ARRIVAL and label:
                inside = grouping.topic.get(oldest + row) == topic
                if others := held.total() - inside:
                    choices[row, topics].setdefault(
                        topic, (Option(features, given, 2 * (held[label] - inside) >= others), size)
                    )
        for (_, topics), candidates in choices.items():
            asked.join.append(_seating(model, join, topics, list(candidates.values())[:CANDIDATES]))

        grouping.apply(placements, oldest)
        for placed in placements:
            if label := stream.labels[oldest + placed.row]:
                stories[placed.origin] -= {label: 1}
                stories[placed.topic][label] += 1
    return Questions(*(_thinned(each, most) for each in (asked.join, asked.merge, asked.turn)))


def _seating(
    model: Model, join: Sequence[float], topics: int, candidates: list[tuple[Option, int]]
) -> Question:
    """Each candidate's prior is DAPYP's, against a new topic, as kernel/prior.py works it out."""
    new = model.novelty + model.crowding * np.log(model.concentration + model.discount * topics)
    _, favourite = max([(new, 1), *((each.prior + each.features @ join, size) for each, size in candidates)])
    options = []
    for option, size in candidates:
        discount = model.discount + max(0, size - favourite) / (1 + np.log1p(topics / model.shrink))
        options.append(option._replace(prior=option.prior + np.log(size - discount) - new))
    return Question(options)


def _thinned(questions: list[Question], most: int) -> list[Question]:
    """Every set weighs about the same, unless it asks very little."""
    questions = questions[:: len(questions) // most + 1]
    total = sum(question.weight for question in questions) * (1 + 200 / max(1, len(questions)))
    return [question._replace(weight=question.weight / total) for question in questions]


def regress(
    questions: Sequence[Question], weights: Floats, free: Sequence[int], scale: float, mercy: float
) -> Floats:
    """Softmax regression of the `free` weights, on scores divided by `scale`.

    The loss of a question answered rightly with probability p is (1 - p^mercy) / mercy. That is the log loss
    near 0; above it, reports that no score could place do not drag the weights about.
    """
    width = max(len(question.options) for question in questions)
    features = np.zeros((len(questions), width, len(weights)))
    prior, right = np.full((len(questions), width), -1e3), np.zeros((len(questions), width + 1), bool)
    for at, question in enumerate(questions):
        for place, option in enumerate(question.options):
            features[at, place] = option.features[: len(weights)]
            prior[at, place], right[at, place] = option.prior, option.right
    right[:, -1] = ~right.any(axis=1)
    importance = np.array([question.weight for question in questions])
    importance /= importance.sum()

    fitted = weights.copy()
    fitted[free] = 0
    fixed = (prior + features @ fitted) / scale
    spread = np.sqrt((features[prior > -1e3][:, free] ** 2).mean(axis=0)) + 1e-9
    features = features[..., free] / spread

    def loss(w: Floats) -> tuple[float, Floats]:
        chance = softmax(np.pad(features @ w + fixed, ((0, 0), (0, 1))), axis=1)
        wanted = (chance + 1e-12) * right
        p = wanted.sum(axis=1)
        pull = (chance - wanted / p[:, None])[:, :-1] * (importance * p**mercy)[:, None]
        return importance @ (1 - p**mercy) / mercy + RIDGE * w @ w / 2, np.tensordot(
            pull, features
        ) + RIDGE * w

    fitted[free] = minimize(loss, np.zeros(len(free)), jac=True, method="L-BFGS-B").x / spread * scale
    return fitted
