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
POOLING = "pooling.txt"  # beside a graph that may give a vector for each token
ORIGINAL = "original"

# From the tokens' vectors to the text's. Its length does not matter.
POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
    "max": lambda tokens: tokens.max(axis=0),
    "mean": lambda tokens: tokens.mean(axis=0),
    "mean_sqrt_len_tokens": lambda tokens: tokens.mean(axis=0),
    "weightedmean": lambda tokens: np.arange(1, len(tokens) + 1) @ tokens,
}
# What a graph may ask for besides the tokens.
INPUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
    "position_ids": lambda tokens: np.arange(tokens.size, dtype=np.int64)[None],
}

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
    inputs = {each.name: INPUTS.get(each.name, np.asarray) for each in session.get_inputs()}
    outputs = [each.name for each in session.get_outputs()]
    output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
    pool = POOLINGS[(folder / POOLING).read_text() if (folder / POOLING).exists() else "mean"]

    def embed(text: str) -> np.ndarray:
        tokens = np.array([tokenizer.encode(text).ids], np.int64)
        (result,) = session.run([output], {name: make(tokens) for name, make in inputs.items()})
        return pool(result[0]) if result.ndim == 3 else result.ravel()

    return embed


def _load_original(folder: Path) -> Embed:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    model = SentenceTransformer(str(folder / ORIGINAL), device="cpu", local_files_only=True)
    return lambda text: model.encode(text, show_progress_bar=False)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)
