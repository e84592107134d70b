"""What lasts from one rebuild to the next: the ids of themes, and some of the snapshots."""

from collections import Counter
from collections.abc import Mapping, Sequence

from monitor.item import DAY

SAME_THEME = 0.25  # the least overlap (Jaccard), among the items that both rebuilds saw
KEEP_ALL = 2 * DAY
KEEP_DAILY = 90 * DAY


def inherited_ids(earlier: Mapping[int, Sequence[int]], themes: Sequence[Sequence[int]]) -> dict[int, int]:
    """Pair themes, by their place in `themes`, with the `earlier` ids. The largest overlaps go first.

    So the larger part of a split keeps the id, and a merged theme takes that of its larger part.
    """
    was_in = {arrival: theme for theme, arrivals in earlier.items() for arrival in arrivals}
    shared = Counter(
        (place, was_in[arrival])
        for place, arrivals in enumerate(themes)
        for arrival in arrivals
        if arrival in was_in
    )
    new_sizes: Counter[int] = Counter()
    old_sizes: Counter[int] = Counter()
    for (place, theme), count in shared.items():
        new_sizes[place] += count
        old_sizes[theme] += count
    ids: dict[int, int] = {}
    for (place, theme), count in shared.most_common():
        overlap = count / (new_sizes[place] + old_sizes[theme] - count)
        if overlap >= SAME_THEME and place not in ids and theme not in ids.values():
            ids[place] = theme
    return ids


def growth(earlier: Mapping[int, Sequence[int]], themes: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """For each lasting theme, its items that entered the window less those that left it.

    A difference of sizes would mostly count old items on a border that moved.
    """
    before, now = set().union(*earlier.values()), set().union(*themes.values())
    return {
        theme: len(set(themes[theme]) - before) - len(set(earlier[theme]) - now)
        for theme in themes.keys() & earlier.keys()
    }


def surplus_snapshots(times: Mapping[int, float], now: float) -> list[int]:
    """The ids to delete. All of the last two days stay, then the first of each day, then of each week."""
    periods, surplus = set(), []
    for snapshot, at in sorted(times.items()):
        if now - at > KEEP_ALL:
            length = DAY if now - at <= KEEP_DAILY else 7 * DAY
            period = length, at // length
            if period in periods:
                surplus.append(snapshot)
            periods.add(period)
    return surplus
