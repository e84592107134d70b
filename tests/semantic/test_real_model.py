import os
import subprocess
import sys

import numpy as np
import pytest

from monitor.semantic.encoder import SCALE, Encoder

pytestmark = pytest.mark.model

TEXTS = [
    "A strong earthquake strikes off the coast of Japan",
    "日本外海發生強烈地震",
    "The central bank leaves interest rates unchanged",
    "央行维持利率不变",
    "",
    "Firefighters held the line overnight as the wind turned. " * 200,
]
READY_MADE = "Xenova/all-MiniLM-L6-v2"
RESTART = """
import sys
from monitor.semantic.encoder import Encoder
encoder = Encoder(sys.argv[1])
print(encoder.name, encoder.encode([sys.argv[2]]).tobytes().hex())
print({"torch", "huggingface_hub"} & {*sys.modules})
"""


@pytest.fixture(autouse=True)
def prepared_anew(tmp_path, monkeypatch):
    import huggingface_hub.constants

    monkeypatch.setenv("HF_HOME", huggingface_hub.constants.HF_HOME)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def restart(model, text, **environment):
    command = [sys.executable, "-c", RESTART, model, text]
    return subprocess.check_output(command, text=True, env=os.environ | environment).split()


def test_the_default_model(default_model):
    encoder = Encoder(None, threads=2)
    vectors = encoder.encode(TEXTS)
    assert (vectors.dtype, vectors.shape) == (np.int8, (6, 384))
    assert encoder.encode([]).shape == (0, 384)
    english, chinese = vectors[[0, 2]] / SCALE, vectors[[1, 3]] / SCALE
    assert (english @ chinese.T > 0.75).tolist() == [[True, False], [False, True]]

    # After a restart, and with no other text beside it, a text has the very same vector.
    assert restart("", TEXTS[1]) == [encoder.name, vectors[1].tobytes().hex(), "set()"]


def test_a_ready_made_graph_and_its_download_serve_offline(tmp_path):
    encoder = Encoder(READY_MADE)
    vectors = encoder.encode([TEXTS[0], "Powerful quake hits near Japanese shore", TEXTS[2]])
    assert (vectors[1:] / SCALE @ vectors[0] / SCALE > 0.5).tolist() == [True, False]

    offline = restart(READY_MADE, TEXTS[0], HF_HUB_OFFLINE="1", XDG_CACHE_HOME=str(tmp_path / "other"))
    assert offline[:2] == [encoder.name, vectors[0].tobytes().hex()]
