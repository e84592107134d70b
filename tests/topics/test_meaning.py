"""Sentence vectors in the sampler, with made-up vectors."""

import numpy as np
import pytest

from monitor.item import HOUR
from monitor.text.script import language
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.topics.kernel.neighbours import NEIGHBOURS
from monitor.topics.kernel.state import ARRIVAL, TURN
from monitor.topics.model import Model
from monitor.topics.sampler import Document, Sampler
from tests.items import START

ANALYSER = Analyser(TextSettings())
DIMENSIONS = 384
CHINESE = [
    "渡輪在外海擱淺 乘客獲救",
    "海巡救出擱淺渡輪乘客",
    "擱淺渡輪上的乘客已全數上岸",
    "渡輪擱淺 船長接受調查",
]
ENGLISH = [
    "Ferry runs aground near harbour",
    "Passengers rescued from ferry aground",
    "Ferry aground as tugs arrive",
    "Coastguard reaches ferry aground in fog",
    "Ferry still aground after dark",
]


def vector(*seeds):
    """Two that share half of their seeds have a cosine of about a half."""
    total = sum(np.random.default_rng(seed).normal(size=DIMENSIONS) for seed in seeds)
    return np.rint(127 * total / np.linalg.norm(total)).astype(np.int8)


def document(title, meaning, time=START, publisher=None):
    return Document(ANALYSER.terms(title, ""), time, publisher, meaning, language(title) == "zh")


def sampler(**changes):
    return Sampler(Model(**changes), 0, np.zeros((2, DIMENSIONS)))


@pytest.mark.parametrize(
    ("between", "first", "found"),
    [(NEIGHBOURS - 1, ENGLISH[0], True), (NEIGHBOURS, ENGLISH[0], False), (NEIGHBOURS, CHINESE[0], True)],
)
def test_each_language_is_searched_only_so_far_back(between, first, found):
    topics = sampler(sweeps=0)
    topics.add(document(first, vector(0, 1)), 0)
    for number in range(1, between + 1):
        topics.add(document(f"notice{number}", vector(10 + number)), number)
    placed, *_ = topics.add(document("Boat stuck on rocks", vector(0, 2)), between + 1)
    assert (placed.nearest == 0) == found


def test_the_features_are_the_vectors_cosines():
    topics, members, own = sampler(examples=64, sweeps=0), [vector(0, 1, 2), vector(0, 1, 3)], vector(0, 1, 4)
    for number, meaning in enumerate(members):
        topics.add(document(CHINESE[number], meaning), number)
    topics.add(document(ENGLISH[0], own), 2)
    example = next(each for each in topics.examples() if each["question"] == ARRIVAL)
    features, total = Model().join_meaning._make(example["meaning_features"]), np.sum(members, axis=0)
    assert features.meaning == pytest.approx(total @ own / np.linalg.norm(total) / 127, abs=0.01)
    assert features.mean_meaning == pytest.approx(total @ own / 2 / 127**2, abs=0.01)
    assert (features.foreign, features.foreign_mean_meaning) == (1, features.mean_meaning)


def test_the_first_reports_in_the_other_language_are_no_turn():
    topics = sampler(turn=Model().turn._replace(constant=50.0))
    for number, title in enumerate(CHINESE * 2 + ENGLISH):
        time = START + 60 * number + 4 * HOUR * (title in ENGLISH)
        report = document(f"{title} note{number}", vector(0, 1, 2, 10 + number), time, f"Paper {number}")
        assert TURN not in [placed.reason for placed in topics.add(report, number)]
    assert len(set(topics.live_topics())) == 1


def test_what_all_news_has_in_common_joins_nothing_in_a_new_database():
    topics = Sampler(Model(), 0, np.array([vector(0, 1) * (2 / 3) ** 0.5] * 2))
    for number, title in enumerate([ENGLISH[0], "央行維持利率不變"]):
        topics.add(document(title, vector(0, 1, 10 + number)), number)
    assert len(set(topics.live_topics())) == 2


def test_a_slight_likeness_joins_nothing_across_languages():
    topics = sampler(join_meaning=Model().join_meaning._replace(foreign=50.0))
    topics.add(document(ENGLISH[0], vector(0, 1, 2)), 0)
    placed, *_ = topics.add(document(CHINESE[0], vector(0, 3, 4)), 1)
    assert (placed.nearest, placed.topic) == (0, 2)


@pytest.mark.parametrize(("others", "joins"), [(0, True), (12, False)])
def test_what_is_as_near_to_many_topics_joins_none_across_languages(others, joins):
    topics, subject = sampler(sweeps=0), range(4)
    for number in range(others + 1):
        topics.add(
            document(f"notice{number}", vector(*subject, *range(10 + 4 * number, 14 + 4 * number))), number
        )
    topics.add(document(CHINESE[0], vector(*subject, 6, 7, 8, 9)), others + 1)
    assert (len(set(topics.live_topics())) == others + 1) == joins


def test_within_a_language_meaning_needs_a_shared_word():
    topics = sampler()
    for number, title in enumerate(["Grève des cheminots", "Victoire historique du cycliste"]):
        topics.add(document(title, vector(0, 1, 2, 3, 10 + number)), number)
    assert len(set(topics.live_topics())) == 2
