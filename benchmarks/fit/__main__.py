"""Fit the sampler's weights, and write monitor/topics/weights.json.

python -m benchmarks.fit [--generations N]
python -m benchmarks.fit --leave-out    prints each set's figures under weights fitted without it
python -m benchmarks.fit --semantic     keeps those, and fits semantic_weights.json on top of them
"""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.fit.labelled import Bilingual, Figures, Labelled
from benchmarks.fit.regression import Floats, Question, Questions, ask, regress
from benchmarks.replays import STORIES
from benchmarks.shared import SHARED, print_table
from monitor.semantic.encoder import Encoder
from monitor.semantic.prepare import DEFAULT
from monitor.topics import weights
from monitor.topics.model import Model
from monitor.topics.weights import JoinMeaning, JoinScore, MergeMeaning, MergeScore, TurnScore

ROUNDS = 3
PAIRS = 6  # of opposite trials in a generation
FOREIGN_GENERATIONS = 6  # more would learn the one bilingual set by heart

# A bare cosine rule to start from, with the guards. Those keep their weights: the labelled sets have hardly
# any templates, daily notices, look-alike events or crowds of publishers to learn them from. And their
# stories are wider than events, so they would drop `mean_cosine`, and real streams would join too much.
START = Model(
    join=JoinScore(*[0.0] * len(JoinScore._fields))._replace(
        cosine=8.0, mean_cosine=12.0, look_alike=-17.0, age=-8.0, monologue=-3.0
    ),
    merge=MergeScore(*[0.0] * len(MergeScore._fields))._replace(
        constant=0.7, cosine=1.0, look_alike=-2.0, age=-1.6
    ),
    turn=TurnScore(*[0.0] * len(TurnScore._fields))._replace(
        constant=-math.log(4.5), publishers=1.0, crowd=-4.5, other_names=2.0
    ),
    split_margin=0.5,
)
GUARDS = {
    "join": ("mean_cosine", "look_alike", "age", "monologue"),
    "merge": ("look_alike", "age"),
    "turn": ("crowd", "other_names"),
    "join_meaning": ("foreign_figures",),
    "merge_meaning": (),
}
SEMANTIC_START = Model(
    join_meaning=JoinMeaning(*[0.0] * len(JoinMeaning._fields))._replace(
        constant=-2.0, mean_meaning=6.0, foreign_mean_meaning=20.0, foreign_figures=-12.0
    ),
    merge_meaning=MergeMeaning(*[0.0] * len(MergeMeaning._fields))._replace(foreign_mean_meaning=7.0),
)
SEMANTIC = ("join_meaning", "merge_meaning")
# For `regress`: the scale of each score, and the mercy of its loss.
LOSSES = {"join": (0.6, 0.5), "merge": (0.35, 0.3), "turn": (1.0, 0.01)}
STEPS = {"join": 0.17, "merge": 0.07}  # how far a trial moves a score, along each of its directions


def fit(sets: Sequence[Labelled], streams: Sequence[Labelled], generations: int) -> Model:
    model, asked = START, list[Questions]()
    for _ in range(ROUNDS):  # each round meets the mistakes of the round before
        asked = asked[-len(sets) :] + [ask(each, model) for each in sets]
        model = _regressed(_regressed(model, "join", asked), "merge", asked)
    model = _regressed(model, "turn", asked[-len(sets) :] + [ask(each, model) for each in streams])
    return _searched(model, sets, asked, generations, {score: _free(model, score) for score in STEPS})


def fit_semantic(sets: Sequence[Labelled], bilingual: Bilingual, generations: int) -> Model:
    """The same for what sentence vectors add. Only the bilingual set can judge the `foreign` weights."""
    model, asked, every = SEMANTIC_START, list[Questions](), [*sets, bilingual]
    for _ in range(ROUNDS):
        asked = asked[-len(every) :] + [ask(each, model) for each in every]
        for score in SEMANTIC:
            model = _regressed(model, score, asked)
    model = _searched(model, sets, asked, generations, _free_semantic(model, foreign=False))
    return _searched(model, [bilingual], asked, FOREIGN_GENERATIONS, _free_semantic(model, foreign=True))


def _free_semantic(model: Model, *, foreign: bool) -> dict[str, list[int]]:
    return {
        score: [
            at for at in _free(model, score) if ("foreign" in getattr(model, score)._fields[at]) == foreign
        ]
        for score in SEMANTIC
    }


def _kind(score: str) -> str:
    """The question that a score helps to answer."""
    return score.removesuffix("_meaning")


def _free(model: Model, score: str) -> list[int]:
    return [at for at, name in enumerate(getattr(model, score)._fields) if name not in GUARDS[score]]


def _questions(score: str, asked: list[Questions]) -> list[Question]:
    return [question for each in asked for question in getattr(each, _kind(score))]


def _with(model: Model, score: str, values: Floats) -> Model:
    return model._replace(**{score: getattr(model, score)._make(values.round(3).tolist())})


def _regressed(model: Model, score: str, asked: list[Questions]) -> Model:
    known = np.array(getattr(model, score))
    return _with(
        model, score, regress(_questions(score, asked), known, _free(model, score), *LOSSES[_kind(score)])
    )


def _searched(
    model: Model,
    sets: Sequence[Labelled],
    asked: list[Questions],
    generations: int,
    free: dict[str, list[int]],
) -> Model:
    """Regression sees one decision at a time. An evolution strategy then climbs the final figures."""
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

    def merit(point: Floats, seed: int) -> float:
        return fmean(each.merit(at(point), seed) for each in sets)

    point, random = np.zeros(size), np.random.default_rng(0)
    for generation in range(generations):
        trials = np.linalg.qr(random.normal(size=(size, size)))[0][:PAIRS] * math.sqrt(size)
        # Each generation has its own seed, and seed 0, on which the figures are published, is never one.
        merits = np.array(
            [[merit(point + sign * trial, generation + 1) for sign in (1, -1)] for trial in trials]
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


def _print_figures(sets: Sequence[Labelled], figures: Sequence[Figures]) -> None:
    rows = (
        [name, *row, fmean(row)]
        for name, row in zip(Figures._fields, zip(*figures, strict=True), strict=True)
    )
    print_table(["", *(each.name for each in sets), "Mean"], rows)


def _save(name: str, model: Model, fields: Sequence[str]) -> None:
    values = {field: getattr(model, field) for field in fields}
    fitted = {field: each._asdict() if isinstance(each, tuple) else each for field, each in values.items()}
    Path(weights.__file__).with_name(name).write_text(json.dumps(fitted, indent=2) + "\n")


def _main_semantic(generations: int) -> None:
    encoder = Encoder(DEFAULT)
    sets = [Labelled(path, encoder=encoder) for path in STORIES]
    bilingual = Bilingual(SHARED / "data" / "bilingual" / "zh-en.jsonl", encoder=encoder)
    model = fit_semantic(sets, bilingual, generations)
    _save("semantic_weights.json", model, SEMANTIC)
    _print_figures(sets, [each.figures(model) for each in sets])
    print_table(["", "cross_f1", "cross_precision"], [[bilingual.name, *bilingual.cross_figures(model)]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--generations", type=int, default=24)
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--leave-out", action="store_true")
    job.add_argument("--semantic", action="store_true")
    options = parser.parse_args()
    if options.semantic:
        _main_semantic(options.generations)
        return
    sets = list(map(Labelled, STORIES))
    events = sorted((SHARED / "data" / "events").glob("*.jsonl"))
    streams = [Labelled(SHARED / "data" / "streams" / path.name, path) for path in events]

    def without(left: Labelled) -> Model:
        kept = ([each for each in group if each is not left] for group in (sets, streams))
        return fit(*kept, options.generations)

    if options.leave_out:
        figures = []
        for each in sets:  # each takes minutes, so none is kept back
            figures.append(each.figures(without(each)))
            print(f"Without {each.name}: {figures[-1]}", file=sys.stderr)
        _print_figures(sets, figures)
        print_table(["", "absorbed", "whole"], ([s.name, *s.event_figures(without(s))] for s in streams))
        return
    model = fit(sets, streams, options.generations)
    _save("weights.json", model, [*LOSSES, "split_margin"])
    _print_figures(sets, [each.figures(model) for each in sets])
    print_table(["", "absorbed", "whole"], ([each.name, *each.event_figures(model)] for each in streams))


if __name__ == "__main__":
    main()
