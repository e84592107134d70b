import subprocess
import sys

import numpy as np
import pytest

from monitor.semantic.encoder import SCALE, Encoder
from monitor.semantic.settings import SemanticSettings

MODEL = SemanticSettings().model
TEXTS = [
    "A strong earthquake strikes off the coast of Japan",
    "日本外海發生強烈地震",
    "The central bank leaves interest rates unchanged",
    "央行维持利率不变",
    "",
    "Firefighters held the line overnight as the wind turned. " * 200,
]
RESTART = """
import sys
from monitor.semantic.encoder import Encoder
encoder = Encoder(sys.argv[1])
print(encoder.name, encoder.encode([sys.argv[2]]).tobytes().hex())
print({"torch", "huggingface_hub"} & {*sys.modules})
"""


@pytest.mark.model
def test_the_default_model(tmp_path, monkeypatch):
    from sentence_transformers import SentenceTransformer

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # prepare it anew
    encoder = Encoder(MODEL, threads=2)
    vectors = encoder.encode(TEXTS)
    assert (vectors.dtype, vectors.shape) == (np.int8, (6, 384))
    assert encoder.encode([]).shape == (0, 384)

    plain = SentenceTransformer(MODEL, device="cpu").encode(TEXTS, normalize_embeddings=True)
    assert (vectors / SCALE * plain).sum(axis=1) == pytest.approx(1, abs=0.015)
    english, chinese = vectors[[0, 2]] / SCALE, vectors[[1, 3]] / SCALE
    assert (english @ chinese.T > 0.6).tolist() == [[True, False], [False, True]]

    # After a restart, and with no other text beside it, a text has the very same vector.
    restarted = subprocess.check_output([sys.executable, "-c", RESTART, MODEL, TEXTS[1]], text=True)
    assert restarted.split() == [encoder.name, vectors[1].tobytes().hex(), "set()"]
