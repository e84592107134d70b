"""The stream clusterers that the sampler is measured against."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from river.cluster import TextClust

from monitor.item import HOUR
from monitor.text.plain import plain_text
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser

Row = dict[str, Any]


def words_of(rows: Sequence[Row]) -> Iterator[list[str]]:
    """The peers are given our segmenting and stemming, outside their timing."""
    analyser = Analyser(TextSettings())
    for row in rows:
        yield [term for term, _ in analyser.words(plain_text(f"{row['title']} {row['summary']}"))]


def textclust(documents: Sequence[list[str]]) -> list[object]:
    """river's TextClust with word pairs and the automatic radius."""
    model = TextClust(auto_r=True)
    clusters: list[object] = []
    closest = model._get_closest_mc

    def noting_the_choice(*args: Any) -> Any:  # asking `predict_one` would repeat the search
        found = closest(*args)
        clusters[-1] = model._cluster_id if found[0] is None else found[0]
        return found

    model._get_closest_mc = noting_the_choice
    for words in documents:
        clusters.append(None)
        model.learn_one(_with_pairs(words))
    return clusters


def quick_textclust_seconds(rows: Sequence[Row]) -> float:
    """What TextClust spends in `learn_one` when it forgets soonest."""
    model, total = TextClust(auto_r=True, fading_factor=0.001), 0.0
    for words in words_of(rows):
        counts, start = _with_pairs(words), time.perf_counter()
        model.learn_one(counts)
        total += time.perf_counter() - start
    return total


def _with_pairs(words: list[str]) -> dict[object, int]:
    return dict(Counter([*words, *pairwise(words)]))


def single_pass(rows: Sequence[Row], documents: Sequence[list[str]]) -> list[object]:
    """Join the nearest TF-IDF centroid of the last 72 hours if its cosine reaches 0.15."""
    frequency: Counter[str] = Counter()
    postings: defaultdict[str, dict[int, float]] = defaultdict(dict)
    squares: list[float] = []
    updated: list[float] = []
    clusters: list[object] = []
    for seen, (row, words) in enumerate(zip(rows, documents, strict=True), 1):
        now = datetime.fromisoformat(row["published"]).timestamp() if row["published"] else 0.0
        counts = Counter(words)
        frequency.update(counts.keys())
        vector = {
            w: (1 + math.log(n)) * math.log((seen + 1) / (frequency[w] + 0.5)) for w, n in counts.items()
        }
        length = math.hypot(*vector.values())
        products: defaultdict[int, float] = defaultdict(float)
        for word, weight in vector.items():
            postings[word] = {k: v for k, v in postings[word].items() if now - updated[k] <= 72 * HOUR}
            for k, theirs in postings[word].items():
                products[k] += weight / length * theirs
        cosine, k = max(((p / math.sqrt(squares[k]), k) for k, p in products.items()), default=(0, 0))
        if cosine < 0.15:
            k = len(squares)
            squares.append(0.0)
            updated.append(now)
        squares[k] += 1 + 2 * products.get(k, 0.0)
        updated[k] = now
        for word, weight in vector.items():
            postings[word][k] = postings[word].get(k, 0.0) + weight / length
        clusters.append(k)
    return clusters


def alerts_of(rows: Sequence[Row], clusters: Sequence[object]) -> list[Row]:
    """A peer's alerts are its clusters reaching three sources."""
    members: defaultdict[object, list[Row]] = defaultdict(list)
    alerts: dict[object, Row] = {}
    for row, cluster in zip(rows, clusters, strict=True):
        if cluster is not None and cluster not in alerts:
            members[cluster].append(row)
            if len({member["source"] or member["id"] for member in members[cluster]}) >= 3:
                alerts[cluster] = {"kind": "emerging", "items": [member["id"] for member in members[cluster]]}
    return list(alerts.values())
