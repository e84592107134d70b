"""The sampler as Python sees it. It owns the kernel's arrays, a row for each remembered item."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from monitor.system.jit import compile_for
from monitor.system.table import Bytes
from monitor.text.terms import Terms
from monitor.topics.kernel import steps
from monitor.topics.kernel.documents import TAB
from monitor.topics.kernel.state import ARRIVAL, NEWCOMER, Records, allocate
from monitor.topics.model import Model
from monitor.topics.vectors import TermVectors

MEMORY = 12_000  # items whose term counts are kept, however few of them are live
CENTRE_PRIOR = 30  # the items that a language's given centre is worth

Meaning = NDArray[np.int8]  # a sentence vector
Centres = NDArray[np.float64]  # the mean sentence vector of English, and of Chinese


class Document(NamedTuple):
    terms: Terms
    time: float = 0.0
    publisher: str | None = None
    meaning: Meaning | None = None
    chinese: bool = False


class Seat(NamedTuple):
    """What the sampler once decided about a document."""

    topic: int
    first_topic: int
    began: float
    lag: int  # for a wire copy, the rows back to its original; else 0
    breaking: bool = False  # it is one of the first reports of a turn


class Placement(NamedTuple):
    """The sampler gave a row a topic. Topics are named by id, with 0 for none."""

    row: int
    reason: int  # an index into kernel.state.REASONS
    origin: int
    topic: int
    evidence: float
    nearest: int  # the most similar row, or NONE
    kept_from: int  # the topic that would have taken it without the adaptive discount
    began: float
    lag: int


class _Newcomers(NamedTuple):
    """Documents as the kernel takes them."""

    records: Records
    text: Bytes
    roles: Bytes

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        records, texts = [], []
        for terms, time, publisher, meaning, chinese in documents:
            text, in_title, _ = terms.encoded()
            figures = 0 if meaning is None else _figures(terms.both)
            # Python's hash differs from run to run, but it is only compared, and never stored.
            who = hash(publisher or "")
            records.append((len(text), len(terms.roles), in_title, time, who, chinese, figures))
            texts.append(text)
        roles = [document.terms.roles for document in documents]
        return cls(np.array(records, NEWCOMER), _joined(texts), _joined(roles))

    @property
    def tokens(self) -> int:
        return int(np.count_nonzero(self.text == TAB))


def _joined(texts: list[bytes]) -> Bytes:
    return np.frombuffer(b"".join(texts), np.uint8)


def _figures(terms: list[str]) -> int:
    return sum({1 << crc32(term.encode()) % 63 for term in terms if term[0].isdigit()})


class Sampler:
    def __init__(self, model: Model, seed: int, centres: Centres | None = None) -> None:
        """With `centres`, documents also match by their sentence vectors."""
        self._model, self._centres = model, centres
        self._dimensions = 0 if centres is None else centres.shape[1]
        self._state = allocate(model, self._dimensions, 0, 0, 0, 0, 0)
        self._state.tally["seed"], self._state.tally["next_id"] = seed, 1
        self.size = 0
        self.live = 0  # the first row of the live window
        self.settled = 0  # the first row that came after the last refresh
        self._spare_items = self._spare_tokens = 0
        self._held: list[int] = []
        self.vectors = TermVectors(self._state)  # replaced whenever the arrays are

    @property
    def next_id(self) -> int:
        return int(self._state.tally["next_id"][0])

    @property
    def until_refresh(self) -> int:
        """One is due each time the memory has grown by an eighth, which keeps its cost per item constant."""
        return self.settled + max(16, self.settled // 8) - self.size

    @property
    def refresh_due(self) -> bool:
        return self.until_refresh <= 0

    def restore(
        self, documents: Sequence[Document], seats: Sequence[Seat], live: int, settled: int, next_id: int
    ) -> None:
        """Take up, in a new sampler, where another left off."""
        seed, new = self._state.tally["seed"], _Newcomers.of(documents)
        self._state = state = allocate(self._model, self._dimensions, len(documents), new.tokens, 0, 0, 0)
        self._store_meanings(documents)
        steps.append(state, *new)
        self.size = len(documents)
        topics, *columns = np.array(seats, np.int64).reshape(-1, len(Seat._fields)).T
        state.items["first_topic"], state.items["began"], state.items["lag"], state.items["breaking"] = (
            columns
        )
        state.tally["seed"], state.tally["next_id"] = seed, next_id
        state.tally["terms"] = len(np.unique(state.tokens["key"][: state.tally["tokens"][0]]))
        self.live, self.settled = live, settled
        self._lay_out(topics[live:])

    def add(self, document: Document, arrival: int, live: int = 0) -> list[Placement]:
        """Seat a document, after retiring the rows before `live`. Its own placement comes first."""
        return self.add_some([document], arrival, [live])[0]

    def add_some(
        self, documents: Sequence[Document], arrival: int, lives: Sequence[int]
    ) -> list[list[Placement]]:
        """As `add` for each in turn, but it may stop after any."""
        new = _Newcomers.of(documents)
        tokens = new.tokens
        if not self._spare_items or self._spare_tokens < tokens:
            self._lay_out(self.live_topics(), extra_tokens=tokens)
        room, state = self._spare_items, self._state
        self._store_meanings(documents[:room])
        seated = steps.arrive(state, new.records[:room], new.text, new.roles, arrival, np.array(lives))
        self._spare_items -= seated
        self._spare_tokens -= tokens
        self.size, self.live = self.size + seated, lives[seated - 1]
        placed = state.placements[: state.tally["placements"][0]]
        placements = list(map(Placement._make, placed.tolist()))
        firsts = np.flatnonzero(placed["reason"] == ARRIVAL).tolist()
        return [placements[first:end] for first, end in pairwise([*firsts, len(placed)])]

    def compile_seating(self) -> None:
        """That is most of the kernel. Otherwise the first `add` compiles it."""
        compile_for(steps.arrive, self._state, *_Newcomers.of([]), 0, np.array([0]))

    def hold(self, rows: Collection[int], topics: Collection[int]) -> None:
        """From now on these rows, and no others, stay where they are, and these topics keep their ids."""
        self._state.items["pinned"] = False
        self._state.items["pinned"][list(rows)] = True
        self._held = list(topics)
        self._flag_held()

    def examples(self) -> Records:
        """What the last arrival had scored, as far as the model's `examples` gives room."""
        return self._state.examples[: self._state.tally["examples"][0]].copy()

    def sweep(self, number: int) -> None:
        steps.sweep(self._state, number)

    def refresh(self) -> int:
        """Weigh every live item by today's term counts, and forget old rows. Returns how many went."""
        forget = max(0, min(self.live, self.size - MEMORY))
        self.settled = self.size
        self._lay_out(self.live_topics(), forget)
        return forget

    def live_topics(self) -> NDArray[np.int64]:
        """The topic id of each live row."""
        return self._state.topics["id"][self._state.items["topic"][self.live : self.size]]

    def _store_meanings(self, documents: Sequence[Document]) -> None:
        for row, document in enumerate(documents if self._dimensions else (), self.size):
            if document.meaning is not None:
                self._state.encoded[row] = document.meaning

    def _lay_out(self, topics: NDArray[np.int64], forget: int = 0, extra_tokens: int = 0) -> None:
        """Move into new arrays with room to grow. This alone changes no decision."""
        old, was = self._state, self._state.tally[0]
        starts = np.append(old.items["start"][: self.size], was["tokens"])
        tokens = old.tokens[starts[forget] : starts[-1]]
        size = self.size - forget
        self._spare_items = size // 8 + 64
        self._spare_tokens = spare = len(tokens) // 6 + 1024 + extra_tokens
        new = allocate(
            self._model,
            self._dimensions,
            items=size + self._spare_items,
            tokens=len(tokens) + spare,
            live=len(topics) + self._spare_items,
            cells=starts[-1] - starts[self.live] + spare,
            # Most tokens bring no new term. If all did, they would just fit.
            terms=(was["terms"] + spare) * 4 // 5,
        )
        new.items[:size], new.encoded[:size] = old.items[forget : self.size], old.encoded[forget : self.size]
        new.items["start"] -= starts[forget]
        new.items["end"] -= starts[forget]
        self._state, self.size, self.live, self.settled = new, size, self.live - forget, self.settled - forget
        self.vectors = TermVectors(new)
        for name, value in {
            "items": size,
            "tokens": len(tokens),
            "live": self.live,
            "settled": self.settled,
            "seed": was["seed"],
            "next_id": was["next_id"],
        }.items():
            new.tally[name] = value
        del old  # its tables go before the new arrays are filled, and so take up memory
        new.tokens[: len(tokens)].view(np.uint8)[:] = tokens.view(np.uint8)  # not field by field
        del tokens
        if self._centres is not None:
            new.centres[:] = _learned(
                self._centres, new.encoded[: self.settled], new.items["chinese"][: self.settled]
            )
        ids, new.items["topic"][self.live : size] = np.unique(topics, return_inverse=True)
        steps.rebuild(new, ids)
        if self._held:
            self._flag_held()

    def _flag_held(self) -> None:
        self._state.topics["held"] = np.isin(self._state.topics["id"], self._held)


def _learned(given: Centres, vectors: NDArray[np.int8], chinese: NDArray[np.int64]) -> Centres:
    """The mean vector of each language, drawn toward the given one while it rests on few items."""
    groups = [vectors[(chinese == language) & vectors.any(axis=1)] for language in (0, 1)]
    sums = np.array([group.sum(axis=0) for group in groups])
    sizes = np.array([[len(group)] for group in groups])
    return np.rint((sums + CENTRE_PRIOR * given) / (sizes + CENTRE_PRIOR))
