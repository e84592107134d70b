"""A trained map with its items, and its nodes gathered into themes."""

import math
from dataclasses import dataclass

import numpy as np

from monitor.errors import MonitorError
from monitor.evaluation.structure import lwdi
from monitor.themes.arrays import Labels, Vectors, means, nearest, sample
from monitor.themes.grid import Grid
from monitor.themes.settings import LONGEST_SIDE, MapSettings

USUAL_SIDE = 8
NODES_PER_THEME = 3
CHECKPOINTS = 7
LWDI_SAMPLE = 5_000
LWDI_RADIUS = 1  # the same at every checkpoint, so that a change is the map's and not the schedule's


@dataclass(frozen=True)
class Map:
    grid: Grid
    history: list[Vectors]  # the (nodes, dimensions) weights after each round of training
    nodes: Labels  # of each item

    def node_themes(self, vectors: Vectors, labels: Labels) -> Labels:
        """The theme of each node. An empty node takes the nearest."""
        themes = nearest(self.history[-1], means(vectors, labels))
        themes[self.nodes] = labels
        return themes

    def lwdi_checkpoints(self, vectors: Vectors) -> list[float]:
        """LWDI at even stages of training. The last is the finished map's."""
        some = vectors[sample(len(vectors), LWDI_SAMPLE, np.random.default_rng(0))]
        neighbourhood = self.grid.neighbourhood(LWDI_RADIUS)
        stages = np.array_split(np.arange(len(self.history)), CHECKPOINTS)
        return [lwdi(some, self.history[rounds[-1]], neighbourhood) for rounds in stages]


def grid_for(k: int, settings: MapSettings) -> Grid:
    side = min(max(USUAL_SIDE, math.ceil(math.sqrt(NODES_PER_THEME * k))), LONGEST_SIDE)
    grid = Grid(settings.rows or side, settings.columns or side, settings.grid, settings.distance)
    if len(grid) < k:
        raise MonitorError(
            f"A map of {grid.rows} x {grid.columns} nodes cannot hold {k:,} themes. "
            f"Ask for fewer, make the map larger (up to {LONGEST_SIDE} a side), or use kmeans."
        )
    return grid
