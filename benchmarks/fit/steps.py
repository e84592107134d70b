"""The two ways in which a fit moves some of a score's weights. `free` lists those, by their places."""

import math
import sys
from collections.abc import Callable

import numpy as np

from benchmarks.fit.regression import Floats, Question, Questions, regress
from monitor.topics.model import Model

ROUNDS = 3  # of regression; each meets the mistakes of the round before
PAIRS = 6  # of opposite trials in a generation
# For `regress`: the scale of each score, and the mercy of its loss.
LOSSES = {"join": (0.6, 0.5), "merge": (0.35, 0.3), "turn": (1.0, 0.01)}
STEPS = {"join": 0.17, "merge": 0.07}  # how far a trial moves a score, along each of its directions


def _kind(score: str) -> str:
    """The question that a score helps to answer."""
    return score.removesuffix("_meaning")


def _questions(score: str, asked: list[Questions]) -> list[Question]:
    return [question for each in asked for question in getattr(each, _kind(score))]


def _with(model: Model, score: str, values: Floats) -> Model:
    return model._replace(**{score: getattr(model, score)._make(values.round(3).tolist())})


def regressed(model: Model, score: str, free: list[int], asked: list[Questions]) -> Model:
    known = np.array(getattr(model, score))
    return _with(model, score, regress(_questions(score, asked), known, free, *LOSSES[_kind(score)]))


def searched(
    model: Model,
    merit: Callable[[Model, int], float],
    asked: list[Questions],
    generations: int,
    free: dict[str, list[int]],
) -> Model:
    """Regression sees one decision at a time. An evolution strategy then climbs `merit(model, seed)`."""
    directions = {score: _directions(model, score, free[score], _questions(score, asked)) for score in free}
    joins, merges = map(len, free.values())
    size = joins + merges + ("merge" in free)  # the last is the split margin

    def at(point: Floats) -> Model:
        join, merge, margin = np.split(point, [joins, joins + merges])
        moved = model._replace(
            split_margin=round(model.split_margin + STEPS["merge"] * float(margin.sum()), 3)
        )
        for score, part in zip(free, (join, merge), strict=True):
            moved = _with(
                moved, score, getattr(model, score) + STEPS[_kind(score)] * directions[score] @ part
            )
        return moved

    point, random = np.zeros(size), np.random.default_rng(0)
    for generation in range(generations):
        trials = np.linalg.qr(random.normal(size=(size, size)))[0][:PAIRS] * math.sqrt(size)
        # Each generation has its own seed, and seed 0, on which the figures are published, is never one.
        merits = np.array(
            [[merit(at(point + sign * trial), generation + 1) for sign in (1, -1)] for trial in trials]
        )
        gains = merits[:, 0] - merits[:, 1]
        point += (
            gains
            @ trials
            / PAIRS
            / max(np.sqrt(np.mean(gains**2)), 0.02)
            * (1 - 0.85 * generation / generations)
        )
        print(f"Generation {generation + 1}: mean merit {merits.mean():.3f}", file=sys.stderr)
    return at(point)


def _directions(model: Model, score: str, free: list[int], questions: list[Question]) -> Floats:
    """As columns, changes of the free weights that move the closest calls independently, each by about 1."""
    known = np.array(getattr(model, score))
    options = [(option, question.weight) for question in questions for option in question.options]
    features = np.array([option.features[: len(known)] for option, _ in options])
    leads = (features @ known + [option.prior for option, _ in options]) / LOSSES[_kind(score)][0]
    closeness = np.exp(-abs(leads) / 2) * [weight for _, weight in options]
    moments = features[:, free].T * closeness @ features[:, free] / closeness.sum()
    directions = np.zeros((len(known), len(free)))
    directions[free] = np.linalg.inv(
        np.linalg.cholesky(moments + 1e-3 * np.diag(moments.diagonal() + 1e-3))
    ).T
    return directions
