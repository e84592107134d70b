"""The encoder beside sentence-transformers: speed, agreement and start-up. Needs the `convert` extra."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from benchmarks.shared import SHARED, print_table, python, read_rows
from monitor.semantic.encoder import Encoder, opening
from monitor.semantic.prepare import DEFAULT

SAMPLE = 640
SETS = ("bilingual/zh-en", "stories/en-sparse")  # titles with leads in two languages; bare headlines
STARTS = {
    "sentence-transformers": "from sentence_transformers import SentenceTransformer as Model; "
    f"Model({DEFAULT!r}, device='cpu', local_files_only=True).encode(['news'])",
    "monitor": f"from monitor.semantic.encoder import Encoder; Encoder({DEFAULT!r}).encode(['news'])",
}


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def compare(name: str, plain: SentenceTransformer, encoder: Encoder) -> list[object]:
    rows = random.Random(0).sample(read_rows(SHARED / "data" / f"{name}.jsonl"), SAMPLE)
    texts = [opening(f"{row['title']} {row['summary']}".strip()) for row in rows]
    theirs, their_time = timed(partial(plain.encode, texts, normalize_embeddings=True))
    ours, our_time = timed(partial(encoder.encode, texts))
    cosines = (theirs * ours).sum(axis=1) / np.linalg.norm(ours, axis=1)
    speeds = [round(SAMPLE / their_time), round(SAMPLE / our_time), f"{their_time / our_time:.1f}x"]
    return [name, *speeds, float(cosines.mean()), float(cosines.min())]


def main() -> None:
    threads = torch.get_num_threads()
    encoder = Encoder(DEFAULT, threads)
    plain = SentenceTransformer(DEFAULT, device="cpu", model_kwargs={"dtype": torch.float32})
    plain.encode(["warm up"])
    print_table(
        [f"Items/s, {threads} threads", "sentence-transformers", "monitor", "Gain", "Mean cosine", "Least"],
        [compare(name, plain, encoder) for name in SETS],
    )
    print_table(
        ["From start to first vector", "Seconds"],
        [[name, f"{timed(partial(python, '-c', code))[1]:.1f}"] for name, code in STARTS.items()],
    )


if __name__ == "__main__":
    main()
