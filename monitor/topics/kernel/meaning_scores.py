"""What sentence vectors add to the join and merge scores."""

import math

from monitor.system.jit import inner
from monitor.topics.kernel.documents import HEADLINE_MASS
from monitor.topics.kernel.meaning import LEAST_FOREIGN, LENGTH, UNRELATED, cosine, foreignness, kin, product
from monitor.topics.kernel.neighbours import chance, foreign_chance
from monitor.topics.kernel.scores import note_meaning, weighted_sum
from monitor.topics.kernel.state import State
from monitor.topics.weights import JoinMeaning, JoinScore, MergeMeaning, MergeScore


@inner
def join_by_meaning(s: State, row: int, k: int, nearest: int, meaning: float, by_words: JoinScore) -> float:
    item, originals = s.items[row], s.topics[k].originals
    foreign, length = 1 - kin(s, row, k) / originals, math.log(item.mass / HEADLINE_MASS)
    mean = product(s.meanings[row], s.topic_meanings[k]) / originals / LENGTH**2
    mine, theirs = item.figures, s.items[nearest].figures
    clash = mine != 0 and theirs != 0 and mine & theirs == 0
    abroad = foreign_chance(s, row, k, nearest) if foreign else 0.0
    features = JoinMeaning(
        constant=1.0,
        words=by_words.words,
        cosine=by_words.cosine,
        delay=by_words.delay,
        timely=by_words.timely,
        rivals=by_words.rivals,
        other_names=by_words.other_names,
        meaning=meaning,
        mean_meaning=mean,
        chance=chance(s, row, k),
        length=length,
        foreign=foreign,
        foreign_cosine=foreign * by_words.cosine,
        foreign_delay=foreign * by_words.delay,
        foreign_rivals=foreign * by_words.rivals,
        foreign_mean_meaning=foreign * mean,
        foreign_chance=foreign * abroad,
        foreign_length=foreign * length,
        foreign_figures=foreign * mean * clash,
    )
    note_meaning(s, features)
    return weighted_sum(s.model[0].join_meaning, features)


@inner
def merge_by_meaning(s: State, a: int, b: int, by_words: MergeScore) -> float:
    one, other, foreign = s.topic_meanings[a], s.topic_meanings[b], foreignness(s, a, b)
    meaning, sizes = cosine(one, other), (s.topics[a].originals, s.topics[b].originals)
    mean = product(one, other) / sizes[0] / sizes[1] / LENGTH**2
    features = MergeMeaning(
        constant=1.0,
        cosine=by_words.cosine,
        delay=by_words.delay,
        length=by_words.length,
        meaning=meaning,
        mean_meaning=mean,
        size=math.log(min(sizes)),
        foreign=foreign,
        foreign_cosine=foreign * by_words.cosine,
        foreign_mean_meaning=foreign * mean,
    )
    note_meaning(s, features)
    if foreign > 0.5 and meaning < LEAST_FOREIGN:
        return UNRELATED
    return weighted_sum(s.model[0].merge_meaning, features)
