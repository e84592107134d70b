from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from annotated_types import Ge, Gt, Interval, MinLen

MethodName = Literal[
    "gstca",
    "som",
    "kmeans",
    "kmeans-seeded",
    "pam",
    "clara",
    "agglomerative",
    "divisive",
    "birch",
    "cure",
    "dapyp",
    "pyp",
    "dpm",
]
METHOD_NAMES: tuple[MethodName, ...] = get_args(MethodName)
Topology = Literal["rectangular", "hexagonal", "random"]
GridDistance = Literal["euclidean", "manhattan"]

LONGEST_SIDE = 32
MAX_K = 4_000
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class MapSettings:
    """The grid of `som` and `gstca`."""

    # Left out, a side is 8, or longer when k needs more nodes.
    rows: Annotated[int, Interval(ge=1, le=LONGEST_SIDE)] | None = None
    columns: Annotated[int, Interval(ge=1, le=LONGEST_SIDE)] | None = None
    grid: Topology = "rectangular"
    distance: GridDistance = "euclidean"


@dataclass(frozen=True)
class ThemeSettings:
    """The `themes` section of the config."""

    every_minutes: Annotated[float, Ge(0)] = 60  # 0 turns scheduled rebuilds off
    window_days: Annotated[float, Gt(0)] = 3
    max_items: Annotated[int, Ge(1)] = 200_000
    # The first one's themes are the ones kept, with its map if it draws one.
    methods: Annotated[tuple[MethodName, ...], MinLen(1)] = ("gstca", "som", "kmeans", "clara")
    k: Annotated[int, Interval(ge=1, le=MAX_K)] | None = None
    seed: Annotated[int, Interval(ge=0, le=MAX_SEED)] = 0
    map: MapSettings = MapSettings()
