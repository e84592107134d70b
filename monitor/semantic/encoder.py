"""Texts to vectors. Importing this module loads nothing of the `semantic` extra."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import numpy as np

from monitor.errors import MonitorError
from monitor.semantic import runtime
from monitor.semantic.prepare import prepared_folder

SCALE = 127
MOST_THREADS = 8
EXTRA = ("onnxruntime", "onnxscript", "sentence_transformers")


class Encoder:
    """A sentence model, given by its name on Hugging Face or its folder.

    `name` is a checksum of the model's files. Vectors stored under the same name are comparable.
    """

    def __init__(self, model: str, threads: int | None = None) -> None:
        if not all(map(find_spec, EXTRA)):
            raise MonitorError(
                "Semantic matching needs the `semantic` extra. In the checkout, with monitor's environment "
                'active, run: pip install ".[semantic]"'
            )
        folder = prepared_folder(model)
        self.name = (folder / runtime.NAME).read_text()
        self._threads = threads or min(os.cpu_count() or 1, MOST_THREADS)
        self._embed = runtime.load(folder)
        self.dimensions = len(self._embed("news"))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors times SCALE, rounded: int8, (texts, dimensions). Long texts are cut by the model."""
        with ThreadPoolExecutor(self._threads) as pool:
            vectors = list(pool.map(self._encode_one, texts))
        return np.array(vectors, np.int8).reshape(len(texts), self.dimensions)

    def _encode_one(self, text: str) -> np.ndarray:
        return np.rint(runtime.unit(self._embed(text)) * SCALE).astype(np.int8)
