import subprocess
import sys

import pytest

from monitor.errors import MonitorError
from monitor.semantic.download import needed_files
from monitor.semantic.encoder import Encoder
from monitor.semantic.prepare import prepared_folder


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
def test_a_wrong_folder_is_named(tmp_path, folder, message):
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
