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

from benchmarks.fit import semantic
from benchmarks.fit.bilingual import Crossing, bilingual_sets
from benchmarks.fit.labelled import Figures, Labelled
from benchmarks.fit.regression import Questions, ask
from benchmarks.fit.steps import LOSSES, ROUNDS, STEPS, regressed, searched
from benchmarks.replays import STORIES
from benchmarks.shared import SHARED, print_table
from monitor.semantic.encoder import Encoder
from monitor.semantic.prepare import DEFAULT
from monitor.topics import weights
from monitor.topics.model import Model
from monitor.topics.weights import JoinScore, MergeScore, TurnScore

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
}


def fit(sets: Sequence[Labelled], streams: Sequence[Labelled], generations: int) -> Model:
    model, asked = START, list[Questions]()
    for _ in range(ROUNDS):
        asked = asked[-len(sets) :] + [ask(each, model) for each in sets]
        for score in STEPS:
            model = regressed(model, score, _free(score), asked)
    bursts = asked[-len(sets) :] + [ask(each, model) for each in streams]
    model = regressed(model, "turn", _free("turn"), bursts)

    def merit(trial: Model, seed: int) -> float:
        return fmean(sum(each.figures(trial, seed)) for each in sets)

    return searched(model, merit, asked, generations, {score: _free(score) for score in STEPS})


def _free(score: str) -> list[int]:
    return [at for at, name in enumerate(getattr(START, score)._fields) if name not in GUARDS[score]]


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
    bilingual = bilingual_sets(encoder)
    model = semantic.across_languages(semantic.within_a_language(sets, generations), bilingual)
    _save("semantic_weights.json", model, semantic.SCORES)
    _print_figures(sets, [each.figures(model) for each in sets])
    print_table(["", *Crossing._fields], ([each.name, *each.cross_figures(model)] for each in bilingual))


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
