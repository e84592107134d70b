"""Each way of preparing a model, against sentence-transformers."""

import json
import shutil
from string import ascii_letters

import pytest

from monitor.semantic import runtime
from monitor.semantic.bert import Precision, write_graph
from monitor.semantic.encoder import SCALE, Encoder
from monitor.semantic.layout import Preparation, files_in, read_layout
from monitor.semantic.prepare import prepared_folder

pytestmark = pytest.mark.convert

TEXTS = ["A strong Earthquake strikes off the coast of Japan", "Rates stay", "日本外海發生強烈地震"]


@pytest.fixture(autouse=True)
def prepared_anew(tmp_path, monkeypatch):
    import huggingface_hub.constants  # noqa: F401  (it settles on its own cache as it loads)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def plain_vectors(model):
    from sentence_transformers import SentenceTransformer

    plain = SentenceTransformer(str(model), device="cpu", model_kwargs={"dtype": "float32"})
    return plain.encode(TEXTS, normalize_embeddings=True)


def agreement(model):
    return (Encoder(str(model)).encode(TEXTS) / SCALE * plain_vectors(model)).sum(axis=1)


def tiny_model(folder, kind, pooling):
    """Random weights, a token for each letter, a prompt, and a limit that cuts the first text."""
    import tokenizers
    import torch
    import transformers

    letters = {token: at for at, token in enumerate(["<s>", "<pad>", "?", *ascii_letters])}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(letters, [], unk_token="?"))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(
        folder
    )
    sizes = {"hidden_size": 64, "intermediate_size": 256, "num_attention_heads": 4, "num_hidden_layers": 2}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(letters), initializer_range=0.1, **sizes)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    modules = [
        {"name": name, "path": path, "type": f"sentence_transformers.models.{name}"}
        for name, path in (("Transformer", ""), ("Pooling", "pool"))
    ]
    (folder / "pool").mkdir()
    for name, content in {
        "modules.json": modules,
        "pool/config.json": {"embedding_dimension": 64, "pooling_mode": pooling},
        "sentence_bert_config.json": {"max_seq_length": 20, "do_lower_case": True},
        "config_sentence_transformers.json": {"prompts": {"news": "News: "}, "default_prompt_name": "news"},
    }.items():
        (folder / name).write_text(json.dumps(content))
    return folder


def preparation(folder):
    return read_layout(folder, files_in(folder)).preparation


def test_the_default_model(default_model):
    assert agreement(default_model) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("pooling", runtime.POOLINGS)
def test_every_pooling(tmp_path, pooling):
    model = tiny_model(tmp_path / "model", "bert", pooling)
    assert preparation(model) is Preparation.BUILD
    assert agreement(model) == pytest.approx(1, abs=0.01)


def test_every_precision(tmp_path):
    model = tiny_model(tmp_path / "model", "xlm-roberta", "cls")
    folder, plain = prepared_folder(str(model)), plain_vectors(model)[0]
    for precision, error in zip(Precision, (5e-3, 5e-3, 1e-4), strict=True):
        write_graph(model, read_layout(model, files_in(model)), folder / runtime.GRAPH, precision)
        assert runtime.unit(runtime.load(folder)(TEXTS[0])) @ plain > 1 - error


def test_another_architecture_is_converted(tmp_path):
    model = tiny_model(tmp_path / "model", "electra", "mean")
    assert preparation(model) is Preparation.CONVERT
    assert agreement(model) == pytest.approx(1, abs=0.01)
    assert (prepared_folder(str(model)) / runtime.GRAPH).exists()


def test_a_ready_made_graph_with_its_weights_in_another_file(tmp_path):
    model = tiny_model(tmp_path / "model", "bert", "max")
    plain = plain_vectors(model)
    ignored = shutil.ignore_patterns("*.safetensors")
    other = shutil.copytree(model, tmp_path / "other", ignore=ignored)
    write_graph(model, read_layout(model, files_in(model)), other / "model.onnx", Precision.FLOATS)
    assert preparation(other) is Preparation.COPY
    assert (Encoder(str(other)).encode(TEXTS) / SCALE * plain).sum(axis=1) == pytest.approx(1, abs=0.01)
