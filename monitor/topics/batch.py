"""The sampler over a fixed collection of documents."""

import numpy as np

from monitor.topics.model import Model
from monitor.topics.sampler import Sampler


def sample_partition(documents: list[list[str]], prior: str, seed: int) -> np.ndarray:
    sampler = Sampler(Model(max_items=len(documents)), seed)
    sampler.resume([], [], 0, 0)
    for arrival, document in enumerate(documents):
        keys = np.array([hash(term) for term in dict.fromkeys(document)][:60], np.int64)
        sampler.add(keys, np.ones(len(keys)), 0.0, 0.0, 0, arrival)
    sampler.refresh(len(documents))
    return np.unique(sampler.live_topics(), return_inverse=True)[1]
