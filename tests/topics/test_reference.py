"""The kernel's scores against the plain-Python reference, on seeded streams."""

import random

import numpy as np
import pytest

from monitor.item import HOUR
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.topics.kernel.state import ARRIVAL, MERGE, TURN
from monitor.topics.model import Model
from monitor.topics.sampler import Document, Sampler, Seat
from tests.items import START
from tests.topics.reference import Stream, dot

ANALYSER = Analyser(TextSettings())
TOPICS = 4
WORDS = ["ferry", "storm", "harbour", "strike", "vote", "bridge", "flood", "rescue", "delay", "court"]
NAMES = ["Peru", "Japan", "Kenya", "Halvorn", "Tessily", "Norvane", "Storm", "14", "31", "6.1"]
JOINING = Model().join._make([0.0] * len(Model().join))._replace(constant=50.0, mean_cosine=50.0)
ROUNDING = 0.03  # the kernel keeps weights on a grid


def made_up(seed):
    """Twenty-three items in their topics, then one more. No title can be taken for a copy of another."""
    rng = random.Random(seed)
    pools = [rng.sample(WORDS, 5) + rng.sample(NAMES, 3) for _ in range(TOPICS)]
    topics, items, time = [number % TOPICS for number in range(23)], [], START
    for number, topic in enumerate([*topics, 0]):
        time += rng.choice([1, 10, 14]) * HOUR if seed % 2 else HOUR / 2
        title, summary = rng.sample(pools[topic], 5), rng.sample(WORDS, rng.randrange(4))
        terms = ANALYSER.terms(" ".join([*title, f"only{number}"]), " ".join(summary))
        items.append(Document(terms, time, "Gazette" if topic == 0 else f"Paper {rng.randrange(5)}"))
    return items, topics


@pytest.fixture(scope="module", params=range(12))
def scored(request):
    items, topics = made_up(request.param)
    members = [[item for item, of in zip(items, topics, strict=False) if of == k] for k in range(TOPICS)]
    return items, topics, members


def sampler_with(items, topics, members, model):
    sampler = Sampler(model._replace(examples=64, sweeps=0), 0)
    seats = [Seat(k + 1, k + 1, members[k][0].time, 0) for k in topics]
    sampler.restore(items[:-1], seats, live=0, settled=len(seats), next_id=TOPICS + 1)
    return sampler


class AtArrival(Stream):
    """Earlier items keep the vectors and names that they had before the last one came."""

    def __init__(self, items, first_topics):
        super().__init__(items, [*first_topics, None])
        self.before = Stream(items[:-1], first_topics)

    def vector(self, item):
        return super().vector(item) if item is self.items[-1] else self.before.vector(item)


def test_the_join_score(scored):
    items, topics, members = scored
    sampler, stream = sampler_with(items, topics, members, Model()), AtArrival(items, topics)
    (placed, *_) = sampler.add(items[-1], 1)
    asked = {}
    for example in sampler.examples():
        if example["question"] == ARRIVAL and example["row"] == 23:
            asked.setdefault(example["topic"] - 1, example["features"])

    scores = []
    for k, features in asked.items():
        others = [members[other] for other in asked if other != k]
        expected = stream.join(items[-1], members[k], members[k][0].time, others)
        assert features.tolist() == pytest.approx(expected, abs=ROUNDING, rel=ROUNDING)
        scores.append(features @ Model().join + np.log(len(members[k]) - 0.5))
    new = 1.6 + np.log(60 + 0.5 * TOPICS) / 2
    assert len(asked) > 1
    assert placed.evidence <= max(scores) - new + 1e-9  # the adaptive discount can only lower it


def test_the_merge_score(scored):
    items, topics, members = scored
    sampler = sampler_with(items, topics, members, Model(join=JOINING))
    stream = AtArrival(items, topics)
    (placed, *_) = sampler.add(items[-1], 1)
    example = next(example for example in sampler.examples() if example["question"] == MERGE)

    own = placed.topic - 1
    rival = topics[example["row"]] if example["row"] < 23 else example["topic"] - 1
    nearest = max(members[rival], key=lambda member: dot(stream.vector(items[-1]), stream.vector(member)))
    expected = stream.merge(
        ([*members[own], items[-1]], members[rival]),
        (items[-1], nearest),
        (members[own][0].time, members[rival][0].time),
    )
    assert example["features"][: len(expected)].tolist() == pytest.approx(
        expected, abs=ROUNDING, rel=ROUNDING
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_turn_score(seed):
    rng = random.Random(seed)

    def report(number, time, *words):
        title = " ".join(["ferry", *words, *rng.sample(WORDS[1:], 2), f"only{number}"])
        return Document(ANALYSER.terms(title, ""), time, f"Paper {number}")

    rumours, size = seed % 3, 3 + seed % 4
    rest = [report(n, START + n * HOUR, "Halvorn", *["sunk"] * (n < rumours)) for n in range(15)]
    burst = [
        report(15 + n, START + 20 * HOUR + n * 420, "sunk", "Tessily" * (n >= size - 2)) for n in range(size)
    ]
    items, topics = rest + burst, [0] * (len(rest) + size - 1)
    sampler = sampler_with(items, topics, [items], Model(join=JOINING))
    sampler.add(items[-1], 1)
    (example,) = (example for example in sampler.examples() if example["question"] == TURN)

    expected = list(AtArrival(items, topics).turn(burst, rest, "sunk"))
    assert example["features"][: len(expected)].tolist() == pytest.approx(
        expected, abs=ROUNDING, rel=ROUNDING
    )
