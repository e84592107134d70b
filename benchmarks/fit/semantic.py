"""Fitting what sentence vectors add to the scores: first within a language, then across the two."""

from collections.abc import Callable, Sequence
from statistics import fmean

from benchmarks.fit.bilingual import Bilingual
from benchmarks.fit.labelled import Labelled
from benchmarks.fit.regression import Question, Questions, ask
from benchmarks.fit.steps import ROUNDS, regressed, searched
from monitor.topics.model import Model
from monitor.topics.weights import JoinMeaning, MergeMeaning

SCORES = ("join_meaning", "merge_meaning")
START = Model(
    join_meaning=JoinMeaning(*[0.0] * len(JoinMeaning._fields))._replace(
        constant=-2.0, mean_meaning=6.0, foreign=-6.0, foreign_mean_meaning=20.0, foreign_figures=-4.0
    ),
    merge_meaning=MergeMeaning(*[0.0] * len(MergeMeaning._fields))._replace(foreign_mean_meaning=7.0),
)
GUARD = "foreign_figures"  # the labelled data has too few look-alike events to learn it from
# Regression would undo what the search found for the words, so it moves only these.
REGRESSED = ("constant", "words", "cosine", "meaning", "mean_meaning")
BCUBED = 3.0  # its worth beside the other two figures, which move more with the seed
MISSED_JOIN = 4.0  # the cost of one across languages, where a wrong one costs 1; the crowd has few to find
FOREIGN_GENERATIONS = 6  # more would learn the one bilingual set by heart
EVERY_QUESTION = 10**9


def within_a_language(sets: Sequence[Labelled], generations: int) -> Model:
    model, asked = START, list[Questions]()
    for _ in range(ROUNDS):
        asked = asked[-len(sets) :] + [ask(each, model) for each in sets]
        for score, free in _free(lambda name: name in REGRESSED).items():
            model = regressed(model, score, free, asked)

    def merit(trial: Model, seed: int) -> float:
        figures = (each.figures(trial, seed) for each in sets)
        return fmean(BCUBED * bcubed + small + alert for bcubed, small, alert in figures)

    return searched(model, merit, asked, generations, _free(lambda name: "foreign" not in name))


def across_languages(model: Model, sets: Sequence[Bilingual]) -> Model:
    asked, foreign = list[Questions](), _free(lambda name: "foreign" in name and name != GUARD)
    for _ in range(ROUNDS):
        asked = asked[-len(sets) :] + [_ask_across(each, model) for each in sets]
        for score, free in foreign.items():
            model = regressed(model, score, free, asked)

    def merit(trial: Model, seed: int) -> float:
        return fmean(each.merit(trial, seed) for each in sets)

    return searched(model, merit, asked, FOREIGN_GENERATIONS, foreign)


def _free(is_free: Callable[[str], bool]) -> dict[str, list[int]]:
    return {
        score: [at for at, name in enumerate(getattr(START, score)._fields) if is_free(name)]
        for score in SCORES
    }


def _ask_across(stream: Bilingual, model: Model) -> Questions:
    asked = ask(stream, model, EVERY_QUESTION)
    return Questions([*map(_weighed, asked.join)], [*map(_weighed, asked.merge)])


def _weighed(question: Question) -> Question:
    is_join = any(option.right for option in question.options)
    return question._replace(weight=MISSED_JOIN * question.weight) if is_join else question
