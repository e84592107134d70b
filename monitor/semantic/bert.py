"""An ONNX graph straight from the weights of a BERT or RoBERTa network, which most sentence models are."""

import json
import re
from enum import Enum, auto
from pathlib import Path

import numpy as np

from monitor.semantic.graph import MICROSOFT, TYPES, Graph, Operand
from monitor.semantic.layout import WEIGHTS, Layout

BLOCK = 128
ROWS = 8192  # of the table of token vectors that are held as floats at once


class Precision(Enum):
    """From the quickest to the most exact."""

    BYTES = auto()
    # A layer that narrows meets outliers, which one scale for the whole input would flatten the rest against.
    BLOCKS = auto()  # its input has a scale for each block
    FLOATS = auto()


def write_graph(source: Path, layout: Layout, path: Path, precision: Precision) -> None:
    """The graph gives a vector for each token, or only for the first if the pooling needs no other."""
    with path.with_suffix(".onnx.data").open("wb") as weights:
        graph = Graph(weights)
        network = _Network(graph, _tensors(source / WEIGHTS), layout, precision)
        tokens, layers = network.embeddings(), layout.network["num_hidden_layers"]
        for layer in range(layers):
            first_only = layer == layers - 1 and layout.pooling == "cls"
            tokens = network.layer(f"encoder.layer.{layer}", tokens, first_only)
        graph.save(tokens, path)


class _Network:
    def __init__(
        self, graph: Graph, tensors: dict[str, np.ndarray], layout: Layout, precision: Precision
    ) -> None:
        self._add, self._tensors, self._layout, self._precision = graph.add, tensors, layout, precision

    def embeddings(self) -> str:
        add, table = self._add, self._tensors["embeddings.word_embeddings.weight"]
        # At a byte a number: the table is most of a multilingual model.
        parts = [_quantized(_floats(table[at : at + ROWS]), 127) for at in range(0, len(table), ROWS)]
        rows, scales = (add("Gather", np.concatenate(each), Graph.INPUT) for each in zip(*parts, strict=True))
        words = add("Mul", add("Cast", rows, to=TYPES["float32"]), scales)
        places = self._weight("embeddings.position_embeddings")[self._layout.first_position :]
        places = places + self._weight("embeddings.token_type_embeddings")[0]
        used = add("Slice", places[None], np.zeros(2, np.int64), add("Shape", Graph.INPUT))
        return self._normalised_sum("embeddings", words, used)

    def layer(self, name: str, tokens: str, first_only: bool) -> str:
        keys, values = (self._linear(f"{name}.attention.self.{part}", tokens) for part in ("key", "value"))
        if first_only:
            tokens = self._add("Gather", tokens, np.zeros(1, np.int64), axis=1)
        queries = self._linear(f"{name}.attention.self.query", tokens)
        heads = self._layout.network["num_attention_heads"]
        attended = self._add("MultiHeadAttention", queries, keys, values, domain=MICROSOFT, num_heads=heads)
        attended = self._linear(f"{name}.attention.output.dense", attended)
        tokens = self._normalised_sum(f"{name}.attention.output", attended, tokens)
        wide = self._add("Gelu", self._linear(f"{name}.intermediate.dense", tokens), domain=MICROSOFT)
        return self._normalised_sum(f"{name}.output", self._linear(f"{name}.output.dense", wide), tokens)

    def _linear(self, name: str, tokens: str) -> str:
        weight, bias = self._weight(name), self._bias(name)
        outputs, inputs = weight.shape
        operands: tuple[Operand, ...]
        if self._precision is Precision.FLOATS:
            return self._add("Add", self._add("MatMul", tokens, weight.T), bias)
        if self._precision is Precision.BLOCKS and inputs > outputs and inputs % BLOCK == 0:
            numbers, scales = _quantized(weight.reshape(outputs, -1, BLOCK), 127)
            operands = tokens, numbers.view(np.uint8) ^ np.uint8(128), scales.ravel(), "", "", bias
            shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK}
            return self._add("MatMulNBits", *operands, domain=MICROSOFT, accuracy_level=4, **shape)
        numbers, scales = _quantized(weight, 64)  # full-range weights overflow on processors without VNNI
        operands = tokens, numbers.T, scales.ravel(), "", bias
        return self._add("DynamicQuantizeMatMul", *operands, domain=MICROSOFT)

    def _normalised_sum(self, name: str, one: str, other: str) -> str:
        scale, shift = self._weight(f"{name}.LayerNorm"), self._bias(f"{name}.LayerNorm")
        epsilon = float(self._layout.network.get("layer_norm_eps", 1e-12))
        return self._add("LayerNormalization", self._add("Add", one, other), scale, shift, epsilon=epsilon)

    def _weight(self, name: str) -> np.ndarray:
        return _floats(self._tensors[f"{name}.weight"])

    def _bias(self, name: str) -> np.ndarray:
        return _floats(self._tensors[f"{name}.bias"])


def _quantized(weights: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `most`, and for each row the scale that restores it."""
    scales = np.abs(weights).max(axis=-1, keepdims=True).clip(min=1e-12) / most
    return np.rint(weights / scales).astype(np.int8), scales


def _tensors(path: Path) -> dict[str, np.ndarray]:
    """A safetensors file, mapped. That format's own library gives numpy no bfloat16; here it is uint16."""
    data = np.memmap(path, np.uint8, "r").view(np.ndarray)
    start = 8 + int.from_bytes(data[:8], "little")
    types, tensors = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}, {}
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if entry.get("dtype") in types:
            # Older checkpoints, and those saved with a task's head, name the same weights a little otherwise.
            name = (
                re.sub(r"^(bert|roberta)\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")
            )
            raw = data[start:][slice(*entry["data_offsets"])]
            tensors[name] = raw.view(types[entry["dtype"]]).reshape(entry["shape"])
    return tensors


def _floats(tensor: np.ndarray) -> np.ndarray:
    if tensor.dtype == np.uint16:
        return (tensor.astype(np.uint32) << 16).view(np.float32)
    return tensor.astype(np.float32)
