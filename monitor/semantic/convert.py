"""Turning any sentence-transformers model, with its own pooling, into an 8-bit ONNX graph.

It needs the `convert` extra, and runs once a model in a process of its own, so the daemon carries no PyTorch.
"""

from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from monitor.semantic.assemble import SAMPLES, is_faithful, save_tokenizer
from monitor.semantic.runtime import GRAPH, ORIGINAL


class OneText(torch.nn.Module):
    """From the tokens of a single unpadded text to its vector."""

    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        features = {"input_ids": tokens, "attention_mask": torch.ones_like(tokens)}
        return self.model(features)["sentence_embedding"][0]


class ByteEmbedding(torch.nn.Module):
    """The table of token vectors at a byte a number. It is most of a multilingual model."""

    def __init__(self, table: torch.Tensor) -> None:
        super().__init__()
        self.scales = torch.linalg.vector_norm(table, torch.inf, dim=1, keepdim=True).clamp(min=1e-12) / 127
        self.rows = (table / self.scales).round_().to(torch.int8)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.rows[tokens] * self.scales[tokens]


def convert(source: Path, folder: Path) -> None:
    model = _load(source)
    vectors = model.encode(list(SAMPLES), normalize_embeddings=True)
    try:
        _quantize(_export(model, folder), folder / GRAPH)
        faithful = is_faithful(folder, vectors)
    except (OSError, MemoryError):
        raise
    except Exception:  # an architecture that the exporter cannot follow fails in a way of its own
        faithful = False
    if not faithful:
        for file in folder.iterdir():
            file.unlink()
        _load(source).save(str(folder / ORIGINAL), create_model_card=False)


def _load(source: Path) -> SentenceTransformer:
    options = {"dtype": torch.float32, "attn_implementation": "eager"}  # eager exports the leanest graph
    return SentenceTransformer(str(source), device="cpu", local_files_only=True, model_kwargs=options)


def _export(model: SentenceTransformer, folder: Path) -> onnx.ModelProto:
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    save_tokenizer(tokenizer, model.max_seq_length, model.prompts.get(model.default_prompt_name), folder)
    network = model.transformers_model
    network.set_input_embeddings(ByteEmbedding(network.get_input_embeddings().weight.detach()))
    tokens = torch.tensor([tokenizer.encode(SAMPLES[0]).ids])
    program = torch.onnx.export(
        OneText(model).eval(), (tokens,), dynamic_shapes=({1: torch.export.Dim.DYNAMIC},), dynamo=True
    )
    return program.model_proto


def _quantize(graph: onnx.ModelProto, path: Path) -> None:
    """In the way of bert.py, which gives the reasons."""
    shapes = {weights.name: weights.dims for weights in graph.graph.initializer if len(weights.dims) == 2}
    narrowing = {name for name, (inputs, outputs) in shapes.items() if inputs > outputs}
    others = [node.name for node in graph.graph.node if narrowing.isdisjoint(node.input)]
    blockwise = MatMulNBitsQuantizer(
        graph, bits=8, block_size=128, is_symmetric=True, accuracy_level=4, nodes_to_exclude=others
    )
    blockwise.process()
    graph = blockwise.model.model
    del graph.graph.value_info[:]  # stale once the quantizer transposes a matrix
    quantize_dynamic(
        graph,
        path,
        op_types_to_quantize=["MatMul"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
        use_external_data_format=True,  # mapped into memory, so the session opens at once
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
