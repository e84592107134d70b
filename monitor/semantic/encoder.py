"""Texts to vectors. Importing this module loads nothing of the `semantic` extra."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from monitor.semantic import runtime
from monitor.semantic.prepare import default_model, prepared_folder

SCALE = 127
MOST_THREADS = 8
OPENING = 400  # bytes of UTF-8, about 95 tokens in either language: the rest costs time and adds little


class Encoder:
    """A sentence model, given by its name on Hugging Face or its folder, or else the default.

    `name` is a checksum of the model's files. Vectors stored under the same name are comparable.
    """

    def __init__(self, model: str | None, threads: int | None = None) -> None:
        folder = prepared_folder(model or default_model())
        self.name = (folder / runtime.NAME).read_text()
        self._threads = threads or min(os.cpu_count() or 1, MOST_THREADS)
        self._embed = runtime.load(folder)
        self.dimensions = len(self._embed("news"))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors times SCALE, rounded: int8, (texts, dimensions). Only a text's opening counts."""
        with ThreadPoolExecutor(self._threads) as pool:
            vectors = list(pool.map(self._encode_one, texts))
        return np.array(vectors, np.int8).reshape(len(texts), self.dimensions)

    def _encode_one(self, text: str) -> np.ndarray:
        opening = text[:OPENING].encode(errors="ignore")[:OPENING].decode(errors="ignore")
        return np.rint(runtime.unit(self._embed(opening)) * SCALE).astype(np.int8)
