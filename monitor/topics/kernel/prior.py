import math

from monitor.jit import inner
from monitor.topics.kernel.state import NONE, State


@inner
def uniform(s: State) -> float:
    tally = s.tally[0]
    tally.random = tally.random * 6364136223846793005 + 1442695040888963407
    mixed = (tally.random ^ (tally.random >> 29)) * 0x2545F4914F6CDD1D
    return ((mixed >> 24) & (2**40 - 1)) / 2**40


@inner
def new_topic_score(s: State, topics: int) -> float:
    model = s.model[0]
    return model.novelty + model.crowding * math.log(model.theta + model.discount * topics)


@inner
def choose(s: State, new: float) -> tuple[int, int, float]:
    model, n = s.model[0], s.tally[0].candidates
    found = s.candidates
    best_evidence, best_size = new - model.new_margin, 1
    for c in found[:n]:
        if c.evidence > best_evidence:
            best_evidence, best_size = c.evidence, s.topics[c.topic].voices
    top = plain_top = new
    plain = NONE
    lead = -99.0
    shrink = 1 / (1 + s.tally[0].topics / model.shrink)
    for c in found[:n]:
        size = s.topics[c.topic].voices
        d = model.discount
        score = c.evidence + math.log(size - d)
        if score > plain_top:
            plain_top, plain = score, c.topic
        if size > best_size and best_evidence - c.evidence > model.margin:
            d += (size - best_size) * shrink
        c.weight = c.evidence + math.log(size - d)
        top = max(top, c.weight)
        lead = max(lead, c.weight - new)
    total = math.exp((new - top) / model.temperature)
    for c in found[:n]:
        total += math.exp((c.weight - top) / model.temperature)
    draw = uniform(s) * total
    chosen = NONE
    for c in found[:n]:
        draw -= math.exp((c.weight - top) / model.temperature)
        if draw < 0:
            chosen = c.topic
            break
    kept = NONE
    for c in found[:n]:
        if c.topic == plain != chosen and c.weight < plain_top and c.weight < top:
            kept = plain
    return chosen, kept, lead
