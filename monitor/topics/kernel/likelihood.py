import math

from monitor.jit import inner
from monitor.topics.kernel.counts import cell_key
from monitor.topics.kernel.state import NONE, State
from monitor.topics.kernel.table import find


@inner
def find_candidates(s: State, row: int) -> None:
    """The topics of the items most like this one, best first."""
    model = s.model[0]
    touched, first = 0, s.items[s.tally[0].live].start
    for token in s.tokens[s.items[row].start : s.items[row].end]:
        at, left = s.terms[token.term].newest, int(model.postings)
        while at >= first and left:
            other = s.tokens[at]
            s.touched[touched] = other.item
            touched += s.similarity[other.item] == 0
            s.similarity[other.item] += token.value * other.value
            at, left = other.older, left - 1
    s.tally[0].candidates = 0
    floor = 0.02
    for other in s.touched[:touched]:
        similarity = s.similarity[other]
        s.similarity[other] = 0
        if similarity > floor and other != row:
            floor = max(floor, _offer(s, other, similarity))


@inner
def _offer(s: State, other: int, similarity: float) -> float:
    tally, found, most = s.tally[0], s.candidates, int(s.model[0].candidates)
    topic = s.items[other].topic
    at = 0
    while at < tally.candidates and found[at].topic != topic:
        at += 1
    if at == tally.candidates:
        tally.candidates = min(at + 1, most)
        at = tally.candidates - 1
    elif found[at].similarity >= similarity:
        return 0.0
    while at > 0 and found[at - 1].similarity < similarity:
        found[at] = found[at - 1]
        at -= 1
    found[at].topic, found[at].nearest, found[at].similarity = topic, other, similarity
    return found[most - 1].similarity if tally.candidates == most else 0.0


@inner
def time_cost(s: State, seconds: float) -> float:
    model = s.model[0]
    hours = abs(seconds) / 3600
    return model.per_hour * hours + model.time_log * math.log1p(hours / model.time_scale)


@inner
def evidence(s: State, row: int, k: int, nearest: float) -> float:
    model, tally, item, topic = s.model[0], s.tally[0], s.items[row], s.topics[k]
    ratio = product = 0.0
    for token in s.tokens[item.start : item.end]:
        cell = s.cells[find(s.cells, cell_key(k, token.term))]
        if cell.key:
            product += token.value * cell.value
            background = (s.terms[token.term].items + model.bg_df) / (tally.length + model.bg_n)
            ratio += token.weight * math.log1p(
                cell.weight * (1 - model.word_discount / (1 + cell.weight)) / (model.smoothing * background)
            )
    miss = math.log1p(topic.mass / model.smoothing)
    ratio = (ratio - model.miss * item.mass * miss) / (item.mass + model.length0) ** model.length_power
    cosine = product / math.sqrt(topic.square / topic.own_square * topic.voices)
    within = (topic.square - topic.own_square + model.w0 * model.w_n) / (
        topic.voices * (topic.voices - 1) + model.w_n
    )
    same = 0.0
    if model.same_outlet != 0:
        at, n = topic.newest, 0
        while at != NONE and n < 8:
            same += s.items[at].outlet == item.outlet
            at, n = s.items[at].older, n + 1
        same /= n
    return (
        model.ratio * ratio
        + model.cosine * cosine**model.cos_power
        + model.nearest * nearest
        + model.mean * product / topic.voices
        - model.within * within
        - model.same_outlet * same
        - model.length * math.log(item.mass)
        + model.size * math.log(topic.voices)
        - time_cost(s, item.time - topic.time_sum / topic.voices)
    )
