import json
import subprocess
import sys

import pytest

from monitor.errors import MonitorError
from monitor.semantic import prepare
from monitor.semantic.encoder import Encoder
from monitor.semantic.layout import Preparation, needed_files, read_layout
from monitor.semantic.prepare import default_model, prepared_folder

FIRST_FOLDER = "e3de2117b3837806"  # where release 0.1.0 prepared its default model
WEIGHTS = ["config.json", "model.safetensors", "tokenizer.json"]
MODULES = [{"type": "models.Transformer", "path": ""}, {"type": "models.Pooling", "path": "pool"}]


@pytest.fixture
def light_extra(monkeypatch, tmp_path):
    """As if `semantic` were installed and `convert` were not."""
    monkeypatch.setattr(prepare, "find_spec", lambda name: name in prepare.EXTRAS["semantic"])
    monkeypatch.setattr(prepare.paths, "cache_path", lambda: tmp_path / "cache")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return folder


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MonitorError, match=r'pip install "\.\[semantic\]"'):
        Encoder("any/model")


def test_importing_loads_nothing_of_the_extra():
    code = "import sys, monitor.semantic.encoder; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "monitor.semantic.encoder" in loaded
    assert not loaded & {"torch", "onnxruntime", "tokenizers", "huggingface_hub"}


@pytest.mark.parametrize(("folder", "message"), [("absent", "no model folder"), ("", "no sentence model")])
def test_a_wrong_folder_is_named(light_extra, tmp_path, folder, message):
    with pytest.raises(MonitorError, match=message):
        prepared_folder(str(tmp_path / folder))


@pytest.mark.parametrize(
    ("needed", "spare"),
    [
        (
            ["1_Pooling/config.json", "config.json", "model.safetensors", "tokenizer.json"],
            ["README.md", "pytorch_model.bin", "tf_model.h5", "onnx/config.json", "sentencepiece.bpe.model"],
        ),
        (
            ["2_Dense/pytorch_model.bin", "model.safetensors", "spiece.model", "vocab.txt"],
            ["openvino/openvino_model.bin", "training_args.bin", "modeling.py"],
        ),
    ],
)
def test_one_copy_of_the_weights_is_fetched(needed, spare):
    assert needed_files(spare + needed) == needed


@pytest.mark.parametrize(
    ("kind", "others", "preparation", "fetched"),
    [
        ("xlm-roberta", ["model.onnx"], Preparation.BUILD, WEIGHTS),
        ("mpnet", [], Preparation.CONVERT, WEIGHTS),
        (
            "mpnet",
            ["onnx/model_quantized.onnx", "onnx/model.onnx_data", "onnx/model.onnx"],
            Preparation.COPY,
            ["config.json", "tokenizer.json", "onnx/model.onnx", "onnx/model.onnx_data"],
        ),
    ],
)
def test_pytorch_is_the_last_resort(tmp_path, kind, others, preparation, fetched):
    layout = read_layout(write(tmp_path, {"config.json": {"model_type": kind}}), WEIGHTS + others)
    assert (layout.preparation, layout.files) == (preparation, fetched)


@pytest.mark.parametrize(
    ("config", "pooling", "preparation"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, "cls", Preparation.BUILD),
        ({"pooling_mode": "max"}, "max", Preparation.BUILD),
        ({"pooling_mode": ["cls", "mean"]}, "cls+mean", Preparation.CONVERT),
    ],
)
def test_the_pooling_is_the_models_own(tmp_path, config, pooling, preparation):
    files = {"config.json": {"model_type": "bert"}, "modules.json": MODULES, "pool/config.json": config}
    layout = read_layout(write(tmp_path, files), WEIGHTS)
    assert (layout.pooling, layout.preparation) == (pooling, preparation)


@pytest.mark.parametrize(
    ("own", "tokenizer", "length"), [(128, 512, 128), (None, 256, 256), (None, 1e30, 512)]
)
def test_so_is_the_length(tmp_path, own, tokenizer, length):
    files = {
        "config.json": {"model_type": "roberta", "max_position_embeddings": 514},
        "sentence_bert_config.json": {"max_seq_length": own},
        "tokenizer_config.json": {"model_max_length": tokenizer},
    }
    assert read_layout(write(tmp_path, files), WEIGHTS).length == length


def test_a_model_that_must_be_converted_says_what_to_install(light_extra, tmp_path):
    dense = [*MODULES, {"type": "models.Dense", "path": "dense"}]
    files = dict.fromkeys(WEIGHTS, {"model_type": "bert"}) | {"modules.json": dense}  # noqa: RUF024
    with pytest.raises(MonitorError, match=r'Converting it.*pip install "\.\[convert\]"'):
        prepared_folder(str(write(tmp_path / "model", files)))


def test_the_default_of_the_first_release_stays_where_it_was_used(light_extra, tmp_path):
    assert "granite" in default_model()
    folder = write(tmp_path / "cache" / "models" / FIRST_FOLDER, {"name.txt": 0})
    assert prepared_folder(default_model()) == folder
