from itertools import pairwise

import pytest

from monitor.records.themes import MapTheme, Node, ThemeMap
from monitor.ui.report.map_drawing import MapDrawing


def drawing(rows, labels=("storm coast", "晶片 出口"), hexagonal=False):
    places = [(row, col, int(theme)) for row, line in enumerate(rows) for col, theme in enumerate(line)]
    nodes = [Node(n, row, col, theme, "word", 1) for n, (row, col, theme) in enumerate(places)]
    themes = [MapTheme(number, label, 1) for number, label in enumerate(labels)]
    return MapDrawing(ThemeMap(nodes, themes, hexagonal))


@pytest.mark.parametrize(("hexagonal", "sides"), [(False, 2), (True, 3)])
def test_borders_run_between_themes(hexagonal, sides):
    assert len(drawing(["00", "11"], hexagonal=hexagonal).borders) == sides


def test_a_name_lies_on_its_own_region_even_when_that_is_a_ring():
    ring, middle = drawing(["000", "010", "000"]).regions.values()
    assert [island.wide for island in ring.islands] == [(100, 0, 27, "storm · coast")]
    assert [island.wide for island in middle.islands] == [(100, 78, 27, "晶片")]
    assert [cell.node.id for cell in ring.cells if not cell.label] == [0, 1, 2]


def test_a_long_name_is_set_smaller_and_then_cut():
    fitting, cut = drawing(["01"], ["earthquake", "counterrevolutionaries"]).regions.values()
    assert fitting.islands[0].wide[2:] == (17, "earthquake")
    assert fitting.islands[0].phone[2:] == (29, "earth…")
    assert cut.islands[0].wide[2:] == (16, "counterre…")


def test_neighbours_differ_in_colour_however_many_themes_there_are():
    rows = ["0123", "4567", "8901", "2468"]
    regions = drawing(rows, ["word"] * 10).regions
    hues = [[regions[int(theme)].hue for theme in row] for row in rows]
    for line in [*hues, *zip(*hues, strict=True)]:
        assert all(45 <= abs(one - other) <= 315 for one, other in pairwise(line))
