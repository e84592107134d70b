"""Items as weighted terms, and the stream's own term frequencies."""

import math

from monitor.system.jit import inner
from monitor.system.table import EMPTY_TEXT, Bytes, extended, find
from monitor.text.roles import MAYBE_NAME, NAME, PAIR, PLACE, WORD
from monitor.topics.kernel.state import NONE, State

WEIGHT_GRID = 64
VALUE_GRID = 1024
HEADLINE_MASS = 12
SURE = 16  # a token that is certainly a name
TAB = ord("\t")
UNSEEN_ITEMS = 50  # added to the stream's length, so that its first terms count as rare


@inner
def store_tokens(s: State, row: int, text: Bytes, roles: Bytes, title: int) -> None:
    """`text` holds the title's terms up to `title`, then the summary's. Each ends in a tab."""
    item = s.items[row]
    item.start = item.end = s.tally[0].tokens
    key, position = EMPTY_TEXT, 0
    for at in range(len(text)):
        if text[at] != TAB:
            key = extended(key, text[at])
            continue
        _store_token(s, row, key, roles[position] if position < len(roles) else WORD, position, title)
        key, position = EMPTY_TEXT, position + 1
    s.tally[0].tokens = item.end


@inner
def _store_token(s: State, row: int, key: int, role: int, position: int, title: int) -> None:
    model, item = s.model[0], s.items[row]
    at = item.start
    while at < item.end and s.tokens[at].key != key:
        at += 1
    if at < item.end:
        weight = s.tokens[at].weight + model.repeat_weight
    elif position < title:
        weight = model.pair_weight if role == PAIR else 1.0
    else:
        weight = model.summary_weight / (1 + (position - title) / model.summary_half)
    token = s.tokens[at]
    if at == item.end:
        token.key, token.role, token.in_heading = key, role, position < title or not title
        item.end += 1
    elif token.role == MAYBE_NAME:  # the summary may settle what the title's capitals left open
        token.role = role
    token.weight = math.ceil(weight * WEIGHT_GRID) / WEIGHT_GRID


@inner
def count_terms(s: State, row: int) -> None:
    tally, item = s.tally[0], s.items[row]
    for token in s.tokens[item.start : item.end]:
        token.item, token.term = row, find(s.terms, token.key)
        term = s.terms[token.term]
        if term.key == 0:
            term.key, term.newest = token.key, NONE
            tally.terms += 1
        term.spread += 1
        term.as_name += token.role == NAME
        term.as_word += token.role == WORD
    tally.spread += item.end - item.start
    tally.counted += 1


@inner
def discount_repeats(s: State, row: int) -> None:
    """Uncount a seated item's terms whose last use was in the same topic: a big story's names stay rare."""
    item = s.items[row]
    for token in s.tokens[item.start : item.end]:
        term = s.terms[token.term]
        if term.last_topic == item.first_topic:
            term.spread -= 1
            s.tally[0].spread -= 1
        term.last_topic = item.first_topic


@inner
def vectorise(s: State, row: int) -> None:
    item, stream = s.items[row], s.tally[0].counted + UNSEEN_ITEMS
    square = item.mass = 0.0
    for token in s.tokens[item.start : item.end]:
        token.value = (
            token.weight * math.log(stream / (s.terms[token.term].spread + 1)) ** s.model[0].rarity_power
        )
        square += token.value**2
        item.mass += token.weight
    for token in s.tokens[item.start : item.end]:
        token.value = math.ceil(token.value / math.sqrt(square) * VALUE_GRID) / VALUE_GRID
        token.name = _how_surely_a_name(s, token.term, token.role)


@inner
def _how_surely_a_name(s: State, term: int, role: int) -> int:
    """A capital may be an accident of the headline, so the stream's other uses of the word have their say."""
    if role == NAME or role == MAYBE_NAME:  # noqa: SIM109
        as_name, as_word = s.terms[term].as_name, s.terms[term].as_word
        return round(SURE * (as_name + 0.5) / (as_name + as_word + 1))
    return SURE * (role == PLACE)


@inner
def uses(s: State, row: int, term: int) -> bool:
    at = s.items[row].start
    while at < s.items[row].end and s.tokens[at].term != term:
        at += 1
    return at < s.items[row].end


@inner
def post(s: State, row: int) -> None:
    """Enter an item in the inverted index."""
    for at in range(s.items[row].start, s.items[row].end):
        term = s.terms[s.tokens[at].term]
        s.tokens[at].older = term.newest
        term.newest = at


@inner
def overlap(s: State, a: int, b: int) -> float:
    """The weight that two items share, as a part of the longer one's."""
    one, other = s.items[a], s.items[b]
    shared = 0.0
    for token in s.tokens[one.start : one.end]:
        for twin in s.tokens[other.start : other.end]:
            if token.term == twin.term:
                shared += min(token.weight, twin.weight)
    return shared / max(one.mass, other.mass)
