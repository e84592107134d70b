"""The few topics that are worth scoring for an item."""

from monitor.system.jit import inner
from monitor.topics.kernel.neighbours import credit, credit_meanings
from monitor.topics.kernel.state import NONE, State

CANDIDATES = 5
POSTINGS = 32  # only a term's latest uses are visited, so the cost does not grow with the window
LEAST_SIMILARITY = 0.02


@inner
def find_candidates(s: State, row: int) -> None:
    """The topics of the items most like this one, the likest first."""
    live, found = s.tally[0].live, 0
    _fetch_postings(s, row)
    for token in s.tokens[s.items[row].start : s.items[row].end]:
        at, left = s.terms[token.term].newest, POSTINGS
        while left and at >= s.items[live].start:
            use = s.tokens[at]
            found = credit(s, found, use.item, token.value * use.value)
            at, left = use.older, left - 1
    if s.meanings.shape[1]:
        found = credit_meanings(s, row, found)

    s.tally[0].candidates = 0
    floor = LEAST_SIMILARITY
    for other in s.rows[:found]:
        if s.similarity[other] > floor and other != row:
            floor = max(floor, _offer(s, other, s.similarity[other]))
        s.similarity[other] = 0


@inner
def every_topic(s: State) -> None:
    tally = s.tally[0]
    tally.candidates = 0
    for k in range(tally.topic_rows):
        if s.topics[k].originals:
            s.candidates[tally.candidates].topic, s.candidates[tally.candidates].nearest = k, NONE
            tally.candidates += 1


@inner
def _fetch_postings(s: State, row: int) -> None:
    """Bring an item's postings into the processor's cache. This changes nothing else.

    Along one list each step waits for memory. Walking all the lists abreast, the waits overlap.
    """
    first, lists = s.items[s.tally[0].live].start, 0
    for token in s.tokens[s.items[row].start : s.items[row].end][: len(s.rows)]:
        s.rows[lists] = s.terms[token.term].newest
        lists += s.rows[lists] >= first
    for _ in range(POSTINGS):
        unfinished = 0
        for at in range(lists):
            s.rows[unfinished] = older = s.tokens[s.rows[at]].older
            unfinished += older >= first
        lists = unfinished


@inner
def _offer(s: State, other: int, similarity: float) -> float:
    """Rank an item's topic among the candidates. Returns the similarity that the next one must beat."""
    tally, ranked, topic = s.tally[0], s.candidates, s.items[other].topic
    at = 0
    while at < tally.candidates and ranked[at].topic != topic:
        at += 1
    if at == tally.candidates:
        tally.candidates = min(at + 1, CANDIDATES)
        at = tally.candidates - 1
    elif ranked[at].similarity >= similarity:
        return 0.0
    while at and ranked[at - 1].similarity < similarity:
        ranked[at] = ranked[at - 1]
        at -= 1
    ranked[at].topic, ranked[at].nearest, ranked[at].similarity = topic, other, similarity
    return ranked[CANDIDATES - 1].similarity if tally.candidates == CANDIDATES else 0.0
