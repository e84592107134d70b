"""An item's neighbours in meaning: the topics that come nearest to it in a language."""

from monitor.system.jit import inner
from monitor.topics.kernel.meaning import LENGTH, count_bits, product, signs
from monitor.topics.kernel.state import NONE, SKETCH_WORDS, Records, State

# In each language, only the items nearest in arrival are compared, so the cost does not grow with the window.
NEIGHBOURS = 4096
LEAST_MEANING = 0.25
MOST_OTHER_SIGNS = 0.44  # at that cosine, two vectors differ in 42% of their signs
SAME_LANGUAGE = 0.44  # meaning counts for less where shared words can count too


@inner
def credit(s: State, found: int, other: int, similarity: float) -> int:
    """Add to an item's similarity. The first `found` of `s.rows` have any; returns their new number."""
    s.rows[found] = other
    first = s.similarity[other] == 0
    s.similarity[other] += similarity
    return found + first


@inner
def credit_meanings(s: State, row: int, found: int) -> int:
    """`credit` the items that are like this one, and rank each language's topics in `s.neighbours`."""
    for language in range(2):
        worth = SAME_LANGUAGE if language == s.items[row].chinese else 1.0
        found = _survey(s, row, row, language, s.neighbours[language], worth, found)
    return found


@inner
def chance(s: State, row: int, k: int) -> float:
    """How near other topics than `k` come to the item that was last credited for, in its own language."""
    return _nearness(s.neighbours[s.items[row].chinese], k)


@inner
def foreign_chance(s: State, row: int, k: int, nearest: int) -> float:
    """The same across languages, to that item and to its nearest in `k`: either may be near everything."""
    language, spare = s.items[row].chinese, s.neighbours[2]
    mine = _nearness(s.neighbours[1 - language], k)
    if s.items[nearest].chinese == language:
        return mine
    _survey(s, nearest, row, language, spare, 0.0, 0)
    return (mine + _nearness(spare, k)) / 2


@inner
def _survey(
    s: State, row: int, skipped: int, language: int, ranked: Records, worth: float, found: int
) -> int:
    """Signs are compared many times as fast as whole vectors, and rule out most."""
    for place in ranked:
        place.topic, place.similarity = NONE, LEAST_MEANING
    meaning = s.meanings[row]
    own = s.sketches[0, -1].signs  # the spare place
    for word in range(SKETCH_WORDS):
        own[word] = signs(meaning, word)
    most = MOST_OTHER_SIGNS * min(len(meaning), 64 * SKETCH_WORDS)
    sketches = s.sketches[language, : s.tally[0].sketches[language]]
    sketches = sketches[_place(sketches, s.tally[0].live) :]
    start = max(0, min(_place(sketches, row) - NEIGHBOURS // 2, len(sketches) - NEIGHBOURS))
    for sketch in sketches[start : start + NEIGHBOURS]:
        differing = 0
        for word in range(SKETCH_WORDS):
            differing += count_bits(own[word] ^ sketch.signs[word])
        if differing <= most and sketch.row != skipped:
            likeness = product(meaning, s.meanings[sketch.row]) / LENGTH**2
            if likeness > ranked[-1].similarity:
                _rank(ranked, s.items[sketch.row].topic, likeness)
            if worth and likeness > LEAST_MEANING:
                found = credit(s, found, sketch.row, worth * (likeness - LEAST_MEANING))
    return found


@inner
def _nearness(ranked: Records, k: int) -> float:
    total = -ranked[_rank_of(ranked, k)].similarity
    for place in ranked:
        total += place.similarity
    return total / (len(ranked) - 1) - LEAST_MEANING


@inner
def _rank_of(ranked: Records, k: int) -> int:
    """Where topic `k` is ranked, or else the last place."""
    at = 0
    while at < len(ranked) - 1 and ranked[at].topic != k:
        at += 1
    return at


@inner
def _rank(ranked: Records, k: int, likeness: float) -> None:
    at = _rank_of(ranked, k)
    if likeness > ranked[at].similarity:
        while at and ranked[at - 1].similarity < likeness:
            ranked[at] = ranked[at - 1]
            at -= 1
        ranked[at].topic, ranked[at].similarity = k, likeness


@inner
def _place(sketches: Records, row: int) -> int:
    """How many of them come before `row`."""
    low, high = 0, len(sketches)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if sketches[middle].row < row else (low, middle)
    return low
