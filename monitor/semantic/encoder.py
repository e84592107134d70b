"""Texts to vectors. Importing this module loads nothing of the `semantic` extra."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from monitor.semantic import ordinary, runtime
from monitor.semantic.prepare import default_model, prepared_folder

SCALE = 127
MOST_THREADS = 8
OPENING = 400  # bytes of UTF-8, about 95 tokens in either language: the rest costs time and adds little


def opening(text: str) -> str:
    return text[:OPENING].encode(errors="ignore")[:OPENING].decode(errors="ignore")


class Encoder:
    """A sentence model, given by its name on Hugging Face or its folder, or else the default.

    `name` is a checksum of the model's files. Vectors stored under the same name are comparable.
    `centres` has the mean vector of ordinary news in English and in Chinese, for a new database.
    """

    def __init__(self, model: str | None, threads: int | None = None) -> None:
        folder = prepared_folder(model or default_model())
        self.name = (folder / runtime.NAME).read_text()
        self._threads = threads or min(os.cpu_count() or 1, MOST_THREADS)
        self._embed = runtime.load(folder)
        samples = [list(map(self._encode_one, texts)) for texts in (ordinary.ENGLISH, ordinary.CHINESE)]
        self.centres = np.mean(samples, axis=1)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors times SCALE, rounded: int8, (texts, dimensions). Only a text's opening counts."""
        with ThreadPoolExecutor(self._threads) as pool:
            vectors = list(pool.map(self._encode_one, texts))
        return np.array(vectors, np.int8).reshape(len(texts), self.centres.shape[1])

    def _encode_one(self, text: str) -> np.ndarray:
        return np.rint(runtime.unit(self._embed(opening(text))) * SCALE).astype(np.int8)
