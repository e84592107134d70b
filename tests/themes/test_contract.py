"""What every method promises."""

import numpy as np
import pytest

from monitor.errors import MonitorError
from monitor.evaluation.agreement import agreement
from monitor.themes.corpus import Corpus
from monitor.themes.methods import METHODS, cluster, run
from monitor.themes.settings import METHOD_NAMES
from tests.themes.subjects import SUBJECTS, headlines

TEXTS, LABELS = headlines(15)
WITH_K, WITHOUT_K = Corpus(TEXTS, 4), Corpus(TEXTS)

every_method = pytest.mark.parametrize("method", METHODS)
pytestmark = pytest.mark.filterwarnings("error")


def test_the_config_and_the_commands_offer_every_method():
    assert tuple(METHODS) == METHOD_NAMES


@every_method
def test_finds_separate_subjects_and_names_them(method):
    found = run(method, WITH_K)
    assert agreement(LABELS, found.labels.tolist()).f_measure == 1
    for members, keywords in zip(found.members, found.keywords, strict=True):
        assert keywords and set(keywords) <= set(SUBJECTS[LABELS[members[0]]].split())


@every_method
def test_chooses_k(method):
    assert agreement(LABELS, run(method, WITHOUT_K).labels.tolist()).f_measure > 0.9


@every_method
def test_a_seed_repeats_and_the_input_is_unchanged(method):
    corpus = Corpus(TEXTS, 7)
    before = corpus.vectors.copy()
    assert run(method, corpus, seed=3).labels.tolist() == cluster(TEXTS, method, 7, seed=3).labels.tolist()
    assert np.array_equal(corpus.vectors, before) and corpus.texts == TEXTS


@every_method
def test_clusters_are_numbered_by_size_and_at_most_k(method):
    sizes = np.bincount(cluster(TEXTS[:23], method, 3).labels).tolist()
    assert len(sizes) == 3 and sum(sizes) == 23 and sizes == sorted(sizes, reverse=True)


@every_method
@pytest.mark.parametrize(
    ("texts", "k", "expected"),
    [
        (["typhoon nears"], None, [0]),
        (["typhoon nears", "striker signs"], None, [0, 1]),
        (["typhoon nears", "striker signs", "wafer prices"], 3, [0, 1, 2]),
        (["typhoon nears", "striker signs", "wafer prices"], 1, [0, 0, 0]),
        (["typhoon nears the coast"] * 6, 3, [0] * 6),
        (["", "?!", "the"], 2, [0, 0, 0]),
    ],
)
def test_tiny_and_identical_inputs(method, texts, k, expected):
    assert cluster(texts, method, k).labels.tolist() == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "no texts"),
        (("one text",), "list of texts"),
        ((["a", None],), "Text 1 is None"),
        ((["a", "b"], "kmeans", 3), "only 2"),
        ((["a", "b"], "kmeans", 0), "from 1"),
        ((["a", "b"], "kmeans", 1, -1), "seed"),
        ((["a", "b"], "magic"), "Choose from gstca"),
        ((["a"] * 12_001, "pam"), "Use clara"),
        ((["a"] * 12_001, "agglomerative"), "Use birch"),
        ((["a"] * 2000, "som", 1025), "cannot hold 1,025"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(MonitorError, match=message):
        cluster(*arguments)
