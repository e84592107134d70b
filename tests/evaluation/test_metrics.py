import math
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score, rand_score

from monitor.errors import MonitorError
from monitor.evaluation.agreement import agreement
from monitor.evaluation.structure import al, imbalance, lwdi, silhouette


def test_a_case_worked_by_hand():
    # Clusters aaa and abb. Of 15 pairs, 7 are true, 6 are joined and 4 are both.
    classes = math.log(3) - 2 / 3 * math.log(2)
    mutual = math.log(3 / 2) / 2 + math.log(1 / 2) / 6 + math.log(2) / 3
    assert asdict(agreement("aaaabb", [0, 0, 0, 1, 1, 1])) == pytest.approx(
        {
            "nmi": 2 * mutual / (classes + math.log(2)),
            "f_measure": (4 * 6 / 7 + 2 * 4 / 5) / 6,
            "pair_error": 5 / 15,
            "pair_recall": 4 / 7,
            "pair_precision": 4 / 6,
            "bcubed_precision": 7 / 9,
            "bcubed_recall": 3 / 4,
            "bcubed_f1": 42 / 55,
            "small_f1": (6 / 7 + 4 / 5) / 2,
        }
    )


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30))
def test_nmi_and_pair_error_agree_with_scikit_learn(pairs):
    labels, clusters = zip(*pairs, strict=True)
    scores = agreement(labels, clusters)
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(labels, clusters), abs=1e-9)
    assert scores.pair_error == pytest.approx(1 - rand_score(labels, clusters))


def test_unlabelled_items_are_not_scored():
    assert agreement(["a", None, "b"], [0, 0, 1]) == agreement("ab", [0, 1])
    with pytest.raises(MonitorError, match="No item has a label"):
        agreement([None], [0])


def test_only_classes_of_two_to_ten_are_small():
    assert agreement("a" + "b" * 11, [0] * 12).small_f1 is None


def test_lwdi_and_al_by_hand():
    inputs, weights = np.array([[0.0, 0.0], [3.0, 0.0]]), np.array([[0.0, 0.0], [3.0, 4.0]])
    assert lwdi(inputs, weights, np.array([[1, 0.5], [0.5, 1]])) == pytest.approx((0 + 2.5 + 3 + 2) / 2)
    assert al([3, 1, 2]) == 1.5


def test_silhouette_and_imbalance():
    vectors = np.array([[1.0, 0], [1, 0], [1, 0], [0, 1], [0, 1]])
    assert silhouette(vectors, np.array([0, 0, 0, 1, 1])) == 1
    assert silhouette(vectors, np.zeros(5)) is None
    assert silhouette(vectors, np.arange(5)) is None
    assert imbalance(np.array([7, 7, 7, 2, 2])) == 1.5
