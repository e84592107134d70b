"""The sampler's arrays. Items, tokens and topics are named by their row, and NONE is no row.

Every number that is summed lies on a binary grid, so sums are exact in any order. A state built
afresh from the stored items therefore equals the one that grew item by item, bit for bit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monitor.system.by_reference import by_reference
from monitor.system.pages import empty_records
from monitor.system.table import empty_table
from monitor.topics.model import Model
from monitor.topics.weights import JoinMeaning, JoinScore, MergeMeaning, MergeScore, TurnScore

NONE, ARRIVAL, SWEEP, MERGE, SPLIT, TURN = range(-1, 5)
REASONS = ("arrival", "sweep", "merge", "split", "turn")

Records = NDArray[np.void]
Vector = NDArray[np.signedinteger]


def _record(**fields: str) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


_SCORES = {
    score: np.dtype(("f8", len(score._fields)))
    for score in (JoinScore, MergeScore, TurnScore, JoinMeaning, MergeMeaning)
}
MODEL = np.dtype([(name, _SCORES.get(of, of)) for name, of in Model.__annotations__.items()], align=True)
TALLY = _record(
    items="i8",
    live="i8",  # rows before this one are remembered for their term counts alone
    settled="i8",  # rows before this one were weighed together, at the last refresh
    counted="i8",
    tokens="i8",
    terms="i8",
    spread="i8",  # of all terms together
    topics="i8",
    topic_rows="i8",  # rows from this one on have never been used
    free="i8",  # the first unused topic row
    next_id="i8",
    candidates="i8",
    placements="i8",
    examples="i8",
    sketches="2i8",  # of each language
    seed="i8",
    random="i8",
)
ITEM = _record(
    start="i8",  # its tokens
    end="i8",
    time="f8",
    publisher="i8",  # a hash, or 0 for none
    chinese="i8",
    figures="i8",  # one bit for each number in its text
    first_topic="i8",  # the id of the topic that it was given on arrival
    began="f8",  # and when that topic had begun
    lag="i8",  # for a wire copy, the rows back to its original; else 0
    breaking="?",  # it is one of the first reports of a turn, and `began` is when that began
    pinned="?",  # the user has corrected its topic, and it stays there
    copies="i8",
    topic="i8",
    newer="i8",  # its neighbours in its topic's list of members
    older="i8",
    mass="f8",  # the sum of its tokens' weights
)
TOKEN = _record(
    key="i8",
    term="i4",
    item="i4",
    older="i4",  # the previous token of this term: the inverted index
    weight="f4",
    value="f4",  # in the item's unit TF-IDF vector
    role="i1",  # as in text/roles.py
    in_heading="?",  # in the title, or in a summary that stands in for one
    name="i1",  # how surely it is a name, from 0 to documents.SURE
)
TERM = _record(
    key="i8",
    newest="i4",
    spread="i4",  # its uses, counting a run of uses by one topic once
    last_topic="i8",
    as_name="i4",  # its uses that were written as a name
    as_word="i4",  # and as an ordinary word
)
CELL = _record(key="i8", weight="f4", value="f4")  # one term's sums in one topic
TOPIC = _record(
    id="i8",
    next_free="i8",  # while this row is unused, the next unused one
    newest="i8",  # the head of its list of members
    held="?",  # the user has corrected it, so it is never merged away
    originals="i8",  # members that are not copies; only they enter the sums below
    chinese_sum="i8",
    time_sum="f8",
    began_sum="f8",
    breaking="i8",  # the first reports of a turn among them
    onset_sum="f8",  # of their `began`
    mass="f8",
    square="f8",  # the squared length of the summed vector
)
CANDIDATE = _record(topic="i8", nearest="i8", similarity="f8", evidence="f8")
RANKED = 9
SKETCH_WORDS = 6
SKETCH = _record(row="i8", signs=f"{SKETCH_WORDS}i8")  # a bit for each number of an item's sentence vector
# An item on its way in. Its terms and their roles lie in two texts, each after those of the item before.
NEWCOMER = _record(
    text_length="i8",
    roles_length="i8",
    in_title="i8",  # terms
    time="f8",
    publisher="i8",
    chinese="i8",
    figures="i8",
)
PLACEMENTS_A_CALL = 1024  # with more than these decided, a call seats no further item
# A sampler.Placement.
PLACEMENT = _record(
    row="i8",
    reason="i8",
    origin="i8",
    topic="i8",
    evidence="f8",
    nearest="i8",
    kept_from="i8",
    began="f8",
    lag="i8",
)
# A score that was worked out, for the fit of its weights.
EXAMPLE = _record(
    question="i8",  # ARRIVAL for a join, else MERGE or TURN
    row="i8",  # the item, or in a merge a member of the smaller topic
    topic="i8",  # by id
    size="i8",  # its originals
    topics="i8",  # how many were live
    features=f"{len(JoinScore._fields)}f8",
    meaning_features=f"{len(JoinMeaning._fields)}f8",
)


class State(NamedTuple):
    model: Records  # one record
    tally: Records  # one record
    items: Records
    tokens: Records
    terms: Records  # a hash table
    cells: Records  # a hash table
    topics: Records
    # Sentence vectors, with no columns when the semantic term is off.
    encoded: NDArray[np.int8]  # (items, dimensions), as the model gave them
    centres: NDArray[np.int32]  # (2, dimensions): the mean of each language
    meanings: NDArray[np.int8]  # (items, dimensions), centred and of length 127
    topic_meanings: NDArray[np.int32]  # (topics, dimensions), summed
    sketches: Records  # (2, items): each language's originals in order, and a spare place
    # Working space.
    candidates: Records
    neighbours: Records  # (3, RANKED): the topics nearest in meaning in each language, and a spare row
    placements: Records  # what the current call has decided
    examples: Records  # and what it has scored, if the model asks for that
    similarity: NDArray[np.float32]  # by item; all zero between uses
    rows: NDArray[np.int64]


def allocate(
    model: Model, dimensions: int, items: int, tokens: int, live: int, cells: int, terms: int
) -> State:
    """An empty state with room for that many of each."""
    topics = empty_records(live + 2, TOPIC)
    topics["next_free"] = np.arange(1, len(topics) + 1)
    state = State(
        model=np.array([tuple(model)], MODEL),
        tally=np.zeros(1, TALLY),
        items=empty_records(items, ITEM),
        tokens=empty_records(tokens, TOKEN),
        terms=empty_table(terms, TERM),
        cells=empty_table(cells, CELL),
        topics=topics,
        encoded=np.zeros((items, dimensions), np.int8),
        centres=np.zeros((2, dimensions), np.int32),
        meanings=np.zeros((items, dimensions), np.int8),
        topic_meanings=np.zeros((len(topics), dimensions), np.int32),
        candidates=empty_records(len(topics) + 8, CANDIDATE, mostly_unused=True),
        neighbours=np.empty((3, RANKED), CANDIDATE),
        sketches=np.empty((2, items + 1 if dimensions else 0), SKETCH),
        # No step of an arrival's upkeep moves an item twice, and there are fewer steps than this.
        placements=empty_records(
            (24 + model.sweeps) * live + PLACEMENTS_A_CALL, PLACEMENT, mostly_unused=True
        ),
        examples=np.zeros(model.examples, EXAMPLE),
        similarity=np.zeros(items, np.float32),
        rows=np.empty(items + 1, np.int64),
    )
    return by_reference(state)
