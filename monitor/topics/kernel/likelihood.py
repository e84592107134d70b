"""The evidence for an item in a topic: the log of how much likelier it is there than in a new one."""

import math

from monitor.system.jit import inner
from monitor.topics.kernel.candidates import CANDIDATES
from monitor.topics.kernel.contradiction import item_contradiction
from monitor.topics.kernel.documents import UNSEEN_ITEMS
from monitor.topics.kernel.meaning import LEAST_FOREIGN, UNRELATED, cosine
from monitor.topics.kernel.meaning_scores import join_by_meaning
from monitor.topics.kernel.members import cell_of
from monitor.topics.kernel.scores import note, weighted_sum
from monitor.topics.kernel.state import ARRIVAL, State
from monitor.topics.kernel.time_and_publisher import days_too_old, delay, monologue, predates, timeliness
from monitor.topics.weights import JoinScore

UNSEEN_USES = 600  # added to the background's total, so that a stream's first terms count as rare
SENTENCE = 4  # words; in a shorter item, one shared word may be all that it is about
SAME_WORDS = 12  # the `words` feature that is worth a cosine of 1; long notices reach it


@inner
def multinomial_evidence(s: State, row: int, k: int) -> float:
    """The paper's: a multinomial over the terms seen so far, under a symmetric Dirichlet prior."""
    beta, item = s.model[0].beta, s.items[row]
    prior_mass = beta * s.tally[0].terms
    total = _log_rising(prior_mass, item.mass) - _log_rising(prior_mass + s.topics[k].mass, item.mass)
    for token in s.tokens[item.start : item.end]:
        used = cell_of(s, k, token.term).weight
        if used:
            total += _log_rising(beta + used, token.weight) - _log_rising(beta, token.weight)
    return total if item.mass else 0.0


@inner
def _log_rising(start: float, steps: float) -> float:
    return math.lgamma(start + steps) - math.lgamma(start)


@inner
def news_evidence(s: State, row: int, k: int, nearest: int) -> float:
    model, item, topic = s.model[0], s.items[row], s.topics[k]
    if predates(s, item.time, k):
        return -math.inf
    background = model.smoothing / (s.tally[0].spread + UNSEEN_USES)
    hits = shared = common = 0.0
    for token in s.tokens[item.start : item.end]:
        cell = cell_of(s, k, token.term)
        if cell.key:
            # One passing mention is worth less than its weight; a repeated term loses almost nothing.
            used = cell.weight**2 / (cell.weight + 1.0)
            hits += token.weight * math.log1p(used / (background * s.terms[token.term].spread))
            shared += token.value * cell.value
            common += 1
    # Members in the other language could not have used the item's words, so they do not count against it.
    foreign = abs(item.chinese - topic.chinese_sum / topic.originals)
    meaning = cosine(s.meanings[row], s.topic_meanings[k])
    if foreign > 0.5 and meaning < LEAST_FOREIGN:
        return UNRELATED
    if meaning and not (foreign or shared):  # two French headlines may be alike only in being French
        return UNRELATED
    misses = item.mass * math.log1p((1 - foreign) * topic.mass / model.smoothing)
    contradiction = item_contradiction(s, row, k, nearest)
    alike = shared / math.sqrt(topic.square)
    words = (hits - misses) / item.mass**model.length_power
    features = JoinScore(
        constant=1.0,
        words=words,
        cosine=alike,
        mean_cosine=shared / topic.originals,
        delay=delay(item.time - topic.time_sum / topic.originals),
        timely=timeliness(s),
        rivals=_rivals(s, k),
        other_names=contradiction.names * (1 - foreign),
        look_alike=contradiction.facts * max(alike, words / SAME_WORDS, meaning) * (1 - foreign),
        age=days_too_old(item.time - topic.began_sum / topic.originals),
        monologue=monologue(s, row, k),
    )
    total = weighted_sum(model.join, features)
    if s.meanings.shape[1]:
        total += join_by_meaning(s, row, k, nearest, meaning, features)
    note(s, ARRIVAL, row, k, features)
    # Among a database's first items every word looks rare, even "US".
    if common == 1 and s.tally[0].counted < UNSEEN_ITEMS and item.mass >= SENTENCE and not meaning:
        return UNRELATED
    return total


@inner
def _rivals(s: State, k: int) -> float:
    total = 0.0
    for candidate in s.candidates[: s.tally[0].candidates]:
        total += candidate.similarity * (candidate.topic != k)
    return total / (CANDIDATES - 1)
