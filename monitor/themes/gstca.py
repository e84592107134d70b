"""GSTCA (Qin and Yuan, 2008): a self-organising map whose weights a genetic algorithm chooses.

A chromosome is a whole weight matrix. The paper's printed fitness does not depend on the data, so the
inverse of its LWDI stands in. That is a mean over inputs, so a generation here is a round of inputs
where the paper has one: every chromosome learns, the fittest becomes the map, and the rest are bred anew.
"""

import numpy as np

from monitor.evaluation.structure import lwdi
from monitor.themes.arrays import Vectors, sample
from monitor.themes.grid import Grid
from monitor.themes.som import Schedule, learn

CHROMOSOMES = 20
CROSSOVER = 0.5
MUTATION = 0.05
FITNESS_SAMPLE = 1_000


def train_gstca(vectors: Vectors, grid: Grid, schedule: Schedule, seed: int) -> list[Vectors]:
    """The (nodes, dimensions) weights of the fittest chromosome after each round."""
    rng = np.random.default_rng(seed)
    population = vectors[rng.integers(len(vectors), size=(CHROMOSOMES, len(grid)))]
    history = []
    for steps, pull in schedule.rounds(grid):
        for weights in population:
            learn(weights, vectors, rng.integers(len(vectors), size=steps), pull)
        judges = vectors[sample(len(vectors), FITNESS_SAMPLE, rng)]
        distortion = np.array([lwdi(judges, weights, pull) for weights in population])
        fittest = population[distortion.argmin()]
        history.append(fittest.copy())
        population = _selected(population, distortion, rng)
        cross(population, rng)
        mutate(population, vectors, rng)
        population[0] = fittest
    return history


def _selected(population: Vectors, distortion: np.ndarray, rng: np.random.Generator) -> Vectors:
    """Each place goes to the fitter of two chromosomes drawn at random."""
    one, other = rng.integers(len(population), size=(2, len(population)))
    return population[np.where(distortion[one] <= distortion[other], one, other)]


def cross(population: Vectors, rng: np.random.Generator) -> None:
    """Two-point crossover: a pair exchanges the nodes between two cuts."""
    for pair in rng.permutation(len(population)).reshape(-1, 2):
        if rng.random() < CROSSOVER:
            start, end = np.sort(rng.integers(population.shape[1] + 1, size=2))
            population[pair, start:end] = population[pair[::-1], start:end]


def mutate(population: Vectors, vectors: Vectors, rng: np.random.Generator) -> None:
    """Positional mutation: one node of a chromosome jumps to an input."""
    for weights in population:
        if rng.random() < MUTATION:
            weights[rng.integers(len(weights))] = vectors[rng.integers(len(vectors))]
