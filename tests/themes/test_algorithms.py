import math
from itertools import product

import numpy as np
import pytest

from monitor.evaluation.agreement import agreement
from monitor.evaluation.structure import lwdi
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.themes import gstca, hierarchy, vectors
from monitor.themes.arrays import squared_distances
from monitor.themes.cure import cure
from monitor.themes.grid import Grid
from monitor.themes.medoids import clara_medoids, cost, pam_medoids
from monitor.themes.methods import cluster
from monitor.themes.settings import MapSettings
from monitor.themes.som import Schedule, learn, train_som
from tests.themes.subjects import headlines

ANALYSER = Analyser(TextSettings())


def cloud(n, dimensions=2, seed=0):
    return np.random.default_rng(seed).random((n, dimensions), np.float32)


def blobs(*sizes):
    """Unit vectors near one axis for each size."""
    axes = np.repeat(np.arange(len(sizes)), sizes)
    points = np.eye(len(sizes), dtype=np.float32)[axes] + 0.1 * cloud(len(axes), len(sizes))
    return points / np.linalg.norm(points, axis=1, keepdims=True), axes.tolist()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", [1, 2, 5])
def test_no_swap_improves_on_pam(seed, k):
    points = cloud(40, seed=seed)
    medoids = pam_medoids(points, k, seed)
    swaps = (np.where(medoids == out, into, medoids) for out, into in product(medoids, range(40)))
    assert min(cost(points, swap) for swap in swaps) >= cost(points, medoids) - 1e-4


def test_clara_is_pam_when_the_sample_is_everything():
    assert clara_medoids(cloud(200), 4, 1).tolist() == pam_medoids(cloud(200), 4, 1).tolist()


def test_clara_costs_little_more_than_pam():
    points = cloud(2000, 5)
    assert cost(points, clara_medoids(points, 6, 0)) < 1.03 * cost(points, pam_medoids(points, 6, 0))


def test_cure_gives_an_outlier_no_cluster_of_its_own():
    points, axes = blobs(60, 60, 1)
    assert agreement(axes[:-1], cure(points, 2, 0)[:-1].tolist()).f_measure == 1


def test_the_usual_k_stands_only_while_it_is_nearly_as_good():
    points, _ = blobs(200, 200, 200, 2)
    assert [hierarchy.choose_k(points, usual) for usual in (None, 4, 2)] == [3, 4, 3]


def test_one_som_step_by_hand():
    weights = np.array([[0], [1], [2], [3]], np.float32)
    learn(weights, np.array([[1.2]], np.float32), np.array([0]), 0.5 * Grid(1, 4).neighbourhood(1))
    side = 0.5 * math.exp(-0.5)
    assert weights.ravel() == pytest.approx([side * 1.2, 1.1, 2 - side * 0.8, 3])


@pytest.mark.parametrize(
    ("grid", "radius", "neighbours"),
    [
        (Grid(5, 5), 1, 4),
        (Grid(5, 5), 1.5, 8),
        (Grid(5, 5, distance="manhattan"), 1.5, 4),
        (Grid(5, 5, "hexagonal"), 1, 6),
    ],
)
def test_neighbours_of_the_middle_node(grid, radius, neighbours):
    assert np.count_nonzero(grid.neighbourhood(radius)[12]) == 1 + neighbours


@pytest.mark.parametrize("topology", ["rectangular", "hexagonal", "random"])
@pytest.mark.parametrize("train", [train_som, gstca.train_gstca])
def test_a_map_keeps_near_things_near(train, topology):
    points, grid = cloud(500), Grid(6, 6, topology)
    first, second = squared_distances(points, train(points, grid, Schedule(5000), 0)[-1]).argsort()[:, :2].T
    assert (grid.distances[first, second] < 2.5).mean() > 0.8  # about 0.4 by chance


def test_gstca_distorts_less_than_som():
    points, grid = cloud(400, 6), Grid(4, 4)

    def distortion(train):
        return sum(lwdi(points, train(points, grid, Schedule(3000), s)[-1], np.eye(16)) for s in range(3))

    assert distortion(gstca.train_gstca) < distortion(train_som)


def test_crossover_exchanges_runs_of_whole_nodes():
    population = np.arange(20, dtype=np.float32)[:, None, None] * np.ones((20, 16, 2), np.float32)
    gstca.cross(population, np.random.default_rng(0))
    assert np.array_equal(population[..., 0], population[..., 1])
    assert (np.sort(population[..., 0], axis=0) == np.arange(20)[:, None]).all()
    assert np.count_nonzero(np.diff(population[..., 0]), axis=1).max() == 2


def test_a_node_lies_in_one_theme():
    found = cluster(headlines(15)[0], "som", 4, map=MapSettings(3, 5, "hexagonal"))
    themes = found.map.node_themes(found.corpus.vectors, found.labels)
    assert len(themes) == 15 and themes[found.map.nodes].tolist() == found.labels.tolist()


def test_chinese_features_are_simplified_characters_and_pairs():
    assert sorted(vectors.features("Chips臺積電", ANALYSER)) == sorted(
        ["chip", "台", "积", "电", "台积", "积电"]
    )


def test_texts_that_share_no_word_are_brought_together_by_others():
    texts = ["wafer foundry", "silicon chips", "wafer silicon", "cup final", "striker goal", "cup goal"] * 2
    places = vectors.vectorise(texts, ANALYSER, k=2)
    assert places[0] @ places[1] > 0 > places[0] @ places[3]


def test_texts_beyond_the_anchors_join_their_subject(monkeypatch):
    monkeypatch.setattr(vectors, "ANCHORS", 60)
    monkeypatch.setattr(vectors, "BLOCK", 70)
    texts, labels = headlines(60)
    assert agreement(labels, cluster(texts, k=4).labels.tolist()).f_measure == 1
