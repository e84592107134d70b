"""Running a prepared model.

Each text runs alone on one thread, so its vector depends neither on the texts beside it nor on the number
of cores, and a replay sees the vectors that the daemon saw. It also leaves no padding to compute.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

# What a prepared folder holds: NAME, and either GRAPH with TOKENIZER, or ORIGINAL.
NAME = "name.txt"
GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
ORIGINAL = "original"

Embed = Callable[[str], np.ndarray]


def load(folder: Path) -> Embed:
    return _load_original(folder) if (folder / ORIGINAL).exists() else load_graph(folder)


def load_graph(folder: Path) -> Embed:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of text
    session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])
    return lambda text: session.run(None, {"tokens": np.array([tokenizer.encode(text).ids], np.int64)})[0]


def _load_original(folder: Path) -> Embed:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    model = SentenceTransformer(str(folder / ORIGINAL), device="cpu", local_files_only=True)
    return lambda text: model.encode(text, show_progress_bar=False)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)
