"""The drawing of a map: a cell for each node, a border around each theme, and a name on each island."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from monitor.records.themes import MapTheme, Node, ThemeMap

CELL = 100  # the width of a cell, in the drawing's units
SQUARE = ((-50, -39), (50, -39), (50, 39), (-50, 39))
HEXAGON = ((0, -52), (50, -26), (50, 26), (0, 52), (-50, 26), (-50, -26))
ROW_HEIGHT = 78  # at which both shapes tile
LETTER = 0.56  # of the font's size; a Chinese character takes two
NAME_CELLS = 3  # the most that an island's name spans
HUES = 210, 30, 130, 330, 55, 270, 175, 0, 85  # that are easy to tell apart


class FontSizes(NamedTuple):
    smallest: int
    largest: int


# The style sheet draws a unit as 0.7 pixels or more on a wide screen, and as 0.38 or more on a phone.
LABEL_SIZES, WIDE_SIZES, PHONE_SIZES = FontSizes(16, 19), FontSizes(16, 27), FontSizes(29, 34)

Point = tuple[int, int]
Side = tuple[Point, ...]


class Caption(NamedTuple):
    x: float
    y: float
    size: int
    text: str


@dataclass(eq=False)
class GridCell:
    node: Node
    centre: Point
    corners: list[Point]
    depth: float  # from 0 for an empty node to 1 for the fullest
    label: Caption | None


class Island(NamedTuple):
    """The name on adjoining cells of one theme."""

    wide: Caption
    phone: Caption


class Region(NamedTuple):
    theme: MapTheme
    number: int  # on each of its islands, and in the legend
    hue: int
    cells: list[GridCell]
    islands: list[Island]

    @property
    def fullest(self) -> Node:
        return max((cell.node for cell in self.cells), key=lambda node: node.size)


class MapDrawing:
    def __init__(self, theme_map: ThemeMap) -> None:
        nodes, hexagonal = theme_map.nodes, theme_map.hexagonal
        self.fullest = max(nodes, key=lambda node: node.size)
        self.cells = [_cell(node, self.fullest.size, hexagonal) for node in nodes]  # row by row
        shared = _shared_sides(self.cells)
        self.borders = [side for side, (one, other) in shared.items() if one.node.theme != other.node.theme]
        neighbours = defaultdict(list)
        for one, other in shared.values():
            neighbours[one].append(other)
            neighbours[other].append(one)
        self.regions: dict[int, Region] = {}  # by theme, the largest first
        for theme in theme_map.themes:
            if own := [cell for cell in self.cells if cell.node.theme == theme.id]:
                hue = self._hue({other.node.theme for cell in own for other in neighbours[cell]})
                islands = [_name(theme, cells) for cells in _islands(own, neighbours)]
                self.regions[theme.id] = Region(theme, len(self.regions) + 1, hue, own, islands)
        xs, ys = zip(*(corner for cell in self.cells for corner in cell.corners), strict=True)
        self.box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def _hue(self, adjoining: set[int]) -> int:
        """Unlike its neighbours', and then the least used."""
        taken = [region.hue for theme, region in self.regions.items() if theme in adjoining]
        uses = Counter(region.hue for region in self.regions.values())

        def contrast(hue: int) -> int:
            return min([45, *(180 - abs(abs(hue - other) - 180) for other in taken)])

        return max(HUES, key=lambda hue: (contrast(hue), -uses[hue]))


def _cell(node: Node, fullest: int, hexagonal: bool) -> GridCell:
    x, y = node.col * CELL + (hexagonal and node.row % 2) * CELL // 2, node.row * ROW_HEIGHT
    corners = [(x + across, y + down) for across, down in (HEXAGON if hexagonal else SQUARE)]
    label = _fitted(node.label.split()[:1], x, y, CELL, LABEL_SIZES)
    return GridCell(node, (x, y), corners, math.sqrt(node.size / fullest), label)


def _shared_sides(cells: list[GridCell]) -> dict[Side, list[GridCell]]:
    owners = defaultdict(list)
    for cell in cells:
        for side in pairwise([*cell.corners, cell.corners[0]]):
            owners[tuple(sorted(side))].append(cell)
    return {side: pair for side, pair in owners.items() if len(pair) == 2}


def _islands(
    cells: list[GridCell], neighbours: Mapping[GridCell, list[GridCell]]
) -> Iterator[list[GridCell]]:
    left = dict.fromkeys(cells)
    while left:
        island = [left.popitem()[0]]
        for cell in island:
            for other in neighbours[cell]:
                if other in left:
                    del left[other]
                    island.append(other)
        yield sorted(island, key=lambda cell: cell.node.id)


def _name(theme: MapTheme, cells: list[GridCell]) -> Island:
    """A name across the widest, most central run of an island's cells, which give up their own labels."""
    middle = fmean(cell.centre[0] for cell in cells), fmean(cell.centre[1] for cell in cells)
    runs = [
        [cell for _, cell in run]
        for _, run in groupby(enumerate(cells), lambda pair: (pair[1].node.row, pair[1].node.col - pair[0]))
    ]
    spans = [run[start : start + NAME_CELLS] for run in runs for start in range(len(run))]
    span = min(spans, key=lambda span: (-min(len(span), 2), math.dist(_centre(span), middle), -len(span)))
    for cell in span:
        cell.label = None
    words, width = theme.label.split(), CELL * len(span)
    return Island(*(_fitted(words, *_centre(span), width, sizes) for sizes in (WIDE_SIZES, PHONE_SIZES)))


def _centre(span: list[GridCell]) -> tuple[float, float]:
    return fmean(cell.centre[0] for cell in span), span[0].centre[1]


def _fitted(words: list[str], x: float, y: float, width: int, sizes: FontSizes) -> Caption:
    """As many words as fit. A first word that does not is set smaller, and at last cut."""
    room = (width - 2) / LETTER
    while len(words) > 1 and cell_len(" · ".join(words)) * sizes.largest > room:
        words = words[:-1]
    text = " · ".join(words)
    size = max(sizes.smallest, min(sizes.largest, int(room / (cell_len(text) or 1))))
    if cell_len(text) * size > room:
        text = set_cell_size(text, int(room / size) - 1).rstrip() + "…"
    return Caption(x, y, size, text)
