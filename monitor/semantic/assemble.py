"""Filling a prepared folder without PyTorch: a graph, a tokenizer and the name of the pooling."""

import shutil
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, normalizers

from monitor.semantic.bert import Precision, write_graph
from monitor.semantic.layout import Layout, Preparation, ready_made
from monitor.semantic.runtime import GRAPH, POOLING, TOKENIZER, load_graph, unit

LEAST_AGREEMENT = 0.98
SAMPLES = (
    "Ferry services resume after the storm",
    "港口今天恢復通航，首班渡輪上午8時開出。",
    "The council voted 7 to 2 on Tuesday to close the Old Mill Bridge for repairs. " * 12,
)


def assemble(source: Path, layout: Layout, folder: Path) -> None:
    tokenizer = Tokenizer.from_file(str(source / TOKENIZER))
    if layout.lower_case:
        _normalise_first(tokenizer, normalizers.Lowercase())
    save_tokenizer(tokenizer, layout.length, layout.prompt, folder)
    (folder / POOLING).write_text(layout.pooling)
    if layout.preparation is Preparation.COPY:
        graph, *weights = ready_made(layout.files)
        shutil.copyfile(source / graph, folder / GRAPH)
        for name in weights:
            shutil.copyfile(source / name, folder / Path(name).name)
        _sample_vectors(folder)  # a graph that cannot run fails now, and is not kept
        return
    write_graph(source, layout, folder / GRAPH, Precision.FLOATS)
    exact = _sample_vectors(folder)
    for precision in Precision:
        write_graph(source, layout, folder / GRAPH, precision)
        if is_faithful(folder, exact):
            break


def save_tokenizer(tokenizer: Tokenizer, length: int, prompt: str | None, folder: Path) -> None:
    tokenizer.no_padding()
    tokenizer.enable_truncation(length)
    if prompt:
        _normalise_first(tokenizer, normalizers.Prepend(prompt))
    tokenizer.save(str(folder / TOKENIZER), pretty=False)


def is_faithful(folder: Path, exact: np.ndarray) -> bool:
    """Whether the folder's graph gives nearly these unit vectors for SAMPLES."""
    return bool((_sample_vectors(folder) * exact).sum(axis=1).min() >= LEAST_AGREEMENT)


def _sample_vectors(folder: Path) -> np.ndarray:
    embed = load_graph(folder)
    return np.array([unit(embed(text)) for text in SAMPLES])


def _normalise_first(tokenizer: Tokenizer, step: normalizers.Normalizer) -> None:
    own = [tokenizer.normalizer] if tokenizer.normalizer else []
    tokenizer.normalizer = normalizers.Sequence([step, *own])
