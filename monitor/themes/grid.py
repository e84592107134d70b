"""Where a map's nodes lie, and how strongly each pulls on the others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from monitor.themes.arrays import Vectors
from monitor.themes.settings import GridDistance, Topology

JITTER = 0.35  # under half a cell, so a random grid can still be drawn in rows and columns


@dataclass(frozen=True)
class Grid:
    """Nodes are numbered row by row."""

    rows: int = 8
    columns: int = 8
    topology: Topology = "rectangular"
    distance: GridDistance = "euclidean"

    def __len__(self) -> int:
        return self.rows * self.columns

    @cached_property
    def places(self) -> np.ndarray:
        """(nodes, 2): x and y."""
        row, column = np.divmod(np.arange(len(self)), self.columns)
        if self.topology == "hexagonal":
            return np.column_stack([column + row % 2 / 2, row * np.sqrt(3) / 2])
        places = np.column_stack([column, row]).astype(float)
        if self.topology == "random":
            places += np.random.default_rng(0).uniform(-JITTER, JITTER, places.shape)
        return places

    @cached_property
    def distances(self) -> np.ndarray:
        metric = "cityblock" if self.distance == "manhattan" else "euclidean"
        return cdist(self.places, self.places, metric).round(9)  # so that a hexagon's sides are exactly 1

    def neighbourhood(self, radius: float) -> Vectors:
        """(nodes, nodes): a Gaussian of the grid distance, and 0 beyond `radius`."""
        pull = np.exp(-(self.distances**2) / (2 * radius**2))
        return np.where(self.distances <= radius, pull, 0).astype(np.float32)
