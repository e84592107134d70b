"""The sampler as Python sees it: it owns the kernel's arrays and decides when to lay them out afresh."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from monitor.topics.kernel import state as st
from monitor.topics.kernel import steps
from monitor.topics.model import Model

MEMORY = 12_000
SPARE_ITEMS = 512


class Seating(NamedTuple):
    row: int
    reason: int
    origin: int
    topic: int
    nearest: int
    kept_from: int
    evidence: float


def _power_of_two(least: float) -> int:
    return 1 << int(least).bit_length()


def _allocate(model: Model, items: int, live: int, tokens: int, live_tokens: int, terms: int) -> st.State:
    topics = np.zeros(live + 2, st.TOPIC)
    topics["newest"] = np.arange(1, live + 3)
    return st.State(
        np.array([model], [(name, "f8") for name in model._fields])
        if False
        else np.array([tuple(model)], MODEL),
        np.zeros(1, st.TALLY),
        np.zeros(items, st.ITEM),
        np.zeros(tokens, st.TOKEN),
        np.zeros(_power_of_two(1.2 * terms), st.TERM),
        np.zeros(_power_of_two(1.2 * live_tokens), st.CELL),
        topics,
        np.zeros(st.MAX_CANDIDATES, st.CANDIDATE),
        np.empty(6 * live, st.SEATING),
        np.zeros(items, np.float32),
        np.empty(items + 1, np.int32),
    )


MODEL = np.dtype([(name, "f8") for name in Model._fields])


class Sampler:
    def __init__(self, model: Model, seed: int, next_id: int = 1, items: int = 0, tokens: int = 0) -> None:
        self._model = model
        self._adopt(_allocate(model, items + 1, items + 1, tokens, 1, 1))
        self._tally["seed"], self._tally["next_id"] = seed, next_id
        self._room = self._token_room = 0

    def _adopt(self, state: st.State) -> None:
        self._state = state
        self._tally = state.tally[0]

    @property
    def live(self) -> int:
        return int(self._tally["live"])

    @property
    def settled(self) -> int:
        return int(self._tally["settled"])

    @property
    def next_id(self) -> int:
        return int(self._tally["next_id"])

    def remember(self, keys: np.ndarray, weights: np.ndarray, time: float, seen: float, outlet: int) -> None:
        steps.append(self._state, keys, weights, time, seen, outlet)

    def resume(self, topics: Sequence[int], lags: Sequence[int], live: int, settled: int) -> None:
        tally = self._tally
        tally["live"], tally["settled"], tally["terms"] = live, settled, tally["tokens"]
        self._state.items["lag"][: len(lags)] = lags
        self._lay_out(np.array(topics[live:], np.int64))

    def add(
        self, keys: np.ndarray, weights: np.ndarray, time: float, seen: float, outlet: int, arrival: int
    ) -> list[Seating]:
        if not self._room or self._token_room < len(keys):
            self._lay_out(self.live_topics(), extra=len(keys))
        self._room -= 1
        self._token_room -= len(keys)
        steps.append(self._state, keys, weights, time, seen, outlet)
        return self._state.seatings[: steps.arrive(self._state, arrival)].tolist()

    def lag(self, row: int) -> int:
        return int(self._state.items["lag"][row])

    def refresh_at(self) -> int:
        return self.settled + min(max(16, self.settled // 8), 1500)

    def refresh(self, arrival: int) -> tuple[int, list[Seating]]:
        items, settled = int(self._tally["items"]), self.settled
        forget = max(0, min(self.live, items - MEMORY))
        self._tally["settled"] = items
        self._lay_out(self.live_topics(), forget)
        count = steps.sweep(self._state, items - forget - 3 * (items - settled), arrival)
        return forget, self._state.seatings[:count].tolist()

    def live_topics(self) -> np.ndarray:
        return self._state.topics["id"][self._state.items["topic"][self.live : self._tally["items"]]]

    def topic_weights(self, row: int, terms: int) -> list[float]:
        out = np.empty(terms)
        steps.topic_weights(self._state, row, out)
        return out.tolist()

    def _lay_out(self, topics: np.ndarray, forget: int = 0, extra: int = 0) -> None:
        old, was = self._state, self._tally
        items = old.items[forget : was["items"]]
        skipped = int(items[0]["start"]) if len(items) else 0
        tokens = old.tokens[skipped : was["tokens"]]
        live_tokens = int(was["tokens"] - old.items[was["live"]]["start"]) if len(topics) else 0
        self._room = len(items) // 8 + 64
        self._token_room = len(tokens) // 6 + 1024 + extra
        new = _allocate(
            self._model,
            len(items) + self._room,
            len(topics) + self._room,
            len(tokens) + self._token_room,
            live_tokens + self._token_room,
            min(was["terms"], len(tokens)) + self._token_room,
        )
        self._adopt(new)
        tally = self._tally
        new.items[: len(items)], new.tokens[: len(tokens)] = items, tokens
        new.items["start"] -= skipped
        new.items["end"] -= skipped
        tally["items"], tally["tokens"] = len(items), len(tokens)
        tally["live"], tally["settled"] = was["live"] - forget, was["settled"] - forget
        tally["seed"], tally["next_id"] = was["seed"], was["next_id"]
        ids, new.items["topic"][tally["live"] : len(items)] = np.unique(topics, return_inverse=True)
        steps.index(new, ids)
