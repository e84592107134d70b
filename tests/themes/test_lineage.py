from monitor.item import DAY, HOUR
from monitor.themes.lineage import growth, inherited_ids, surplus_snapshots


def test_a_theme_keeps_its_id_as_the_window_slides():
    assert inherited_ids({7: range(100), 8: range(100, 200)}, [range(190, 900), range(90, 100)]) == {
        0: 8,
        1: 7,
    }


def test_the_larger_part_of_a_split_keeps_the_id():
    assert inherited_ids({7: range(10)}, [range(4), range(4, 10)]) == {1: 7}


def test_a_merged_theme_takes_the_larger_parts_id():
    assert inherited_ids({7: range(4), 8: range(4, 10)}, [range(10)]) == {0: 8}


def test_a_scattered_theme_ends():
    assert inherited_ids({7: range(10)}, [[n] for n in range(10)]) == {}


def test_an_item_that_only_changes_theme_is_not_growth():
    assert growth({7: [1, 2, 3], 8: [4, 5]}, {7: [2], 8: [3, 4, 5, 6, 7], 9: [8]}) == {7: -1, 8: 2}


def test_hourly_snapshots_thin_to_daily_and_then_weekly():
    kept = {}
    for hour in range(140 * 24 + 1):
        kept[hour] = hour * HOUR
        for snapshot in surplus_snapshots(kept, hour * HOUR):
            del kept[snapshot]
    assert [at / DAY for at in kept.values()][:-49] == [*range(0, 50, 7), *range(50, 138)]
    assert list(kept)[-49:] == list(range(138 * 24, 140 * 24 + 1))
