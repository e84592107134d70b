"""What a sentence model's files say about how it is to be run, read as sentence-transformers reads them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from typing import Any

from monitor.errors import MonitorError
from monitor.semantic.runtime import POOLINGS, TOKENIZER

WEIGHTS = "model.safetensors"
READY_MADE = ("onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx")  # the most exact first
OTHER_RUNTIMES = ("onnx", "openvino", "coreml")
ROBERTAS = ("roberta", "xlm-roberta", "camembert")
POOLING_FLAGS = {
    "cls_token": "cls",
    "mean_tokens": "mean",
    "max_tokens": "max",
    "weightedmean_tokens": "weightedmean",
}


class Preparation(Enum):
    """How a model becomes an ONNX graph."""

    BUILD = auto()  # from its weights, by bert.py
    COPY = auto()  # it comes with one
    CONVERT = auto()  # by PyTorch


@dataclass(frozen=True)
class Layout:
    preparation: Preparation
    files: list[str]  # all that the preparation reads
    network: dict[str, Any]  # config.json
    pooling: str
    first_position: int
    length: int  # in tokens
    lower_case: bool
    prompt: str


def settings_files(names: Collection[str]) -> list[str]:
    """The small files that `read_layout` needs."""
    return [name for name in needed_files(names) if "config" in name or name == "modules.json"]


def read_layout(folder: Path, names: Collection[str]) -> Layout:
    """`names` are the model's files, of which the folder need hold only the settings."""
    network, own = _read(folder / "config.json"), _read(folder / "sentence_bert_config.json")
    general = _read(folder / "config_sentence_transformers.json")
    prompt = general.get("prompts", {}).get(general.get("default_prompt_name")) or ""
    pooling = _pooling(folder, network, prompt)
    first_position = network.get("pad_token_id", 1) + 1 if network.get("model_type") in ROBERTAS else 0
    length = own.get("max_seq_length") or _read(folder / "tokenizer_config.json").get("model_max_length")
    positions = network.get("max_position_embeddings", 0) - first_position
    length = min((int(limit) for limit in (length, positions) if limit and 0 < limit < 2**31), default=512)

    preparation, files = Preparation.CONVERT, needed_files(names)
    if pooling in POOLINGS and TOKENIZER in names:
        if WEIGHTS in names and _is_bert(network):
            preparation = Preparation.BUILD
        elif graph := ready_made(names):
            preparation = Preparation.COPY
            files = [*settings_files(names), TOKENIZER, *graph]
    return Layout(
        preparation, files, network, pooling, first_position, length, bool(own.get("do_lower_case")), prompt
    )


def needed_files(names: Collection[str]) -> list[str]:
    """A model's settings, its tokenizer and one copy of its weights. Repositories often hold ten copies."""
    paths = [path for path in map(PurePosixPath, names) if path.parts[0] not in OTHER_RUNTIMES]
    with_safetensors = {path.parent for path in paths if path.suffix == ".safetensors"}
    with_tokenizer = {path.parent for path in paths if path.name == TOKENIZER}
    return sorted(
        str(path)
        for path in paths
        if path.suffix in (".json", ".txt", ".safetensors")
        or (path.match("pytorch_model*.bin") and path.parent not in with_safetensors)
        or (path.suffix == ".model" and path.parent not in with_tokenizer)
    )


def ready_made(names: Collection[str]) -> list[str]:
    """A model's own ONNX file, then those that hold its weights, such as model.onnx_data."""
    graph = next((name for name in READY_MADE if name in names), None)
    return sorted(name for name in names if graph and name.startswith(graph))


def files_in(folder: Path) -> list[str]:
    names = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    return [name for name in names if not name.startswith(".")]


def _is_bert(network: dict[str, Any]) -> bool:
    return (
        network.get("model_type") in ("bert", *ROBERTAS)
        and network.get("hidden_act", "gelu") == "gelu"
        and network.get("position_embedding_type", "absolute") == "absolute"
        and not (network.get("is_decoder") or network.get("auto_map"))
    )


def _pooling(folder: Path, network: dict[str, Any], prompt: str) -> str:
    """The model's pooling, or "" if more than that follows its network."""
    modules = _read(folder / "modules.json")
    if not modules:
        causal = any(name.endswith("ForCausalLM") for name in network.get("architectures") or ())
        return "lasttoken" if causal else "mean"
    kinds = [module["type"].rpartition(".")[2] for module in modules]
    if kinds[:2] != ["Transformer", "Pooling"] or kinds[2:] not in ([], ["Normalize"]) or modules[0]["path"]:
        return ""
    config = _read(folder / modules[1]["path"] / "config.json")
    flags = [key.removeprefix("pooling_mode_") for key, on in config.items() if "_mode_" in key and on]
    modes = config.get("pooling_mode") or [POOLING_FLAGS.get(flag, flag) for flag in flags] or "mean"
    if prompt and not config.get("include_prompt", True):
        return ""
    return modes if isinstance(modes, str) else "+".join(modes)


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise MonitorError(f"{path} is not JSON: {error}") from None
