"""Items as data, for the commands and for /api."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from monitor.api.monitor import Monitor
    from monitor.records.news import StoredItem


def item_rows(monitor: "Monitor", items: Iterable["StoredItem"]) -> Iterator[dict[str, Any]]:
    """Once there are corrections, each row has those that name its item."""
    has_log, corrections = bool(monitor.corrections(1)), monitor.corrections_by_item()
    for item in items:
        yield item.to_json() | ({"corrections": corrections.get(item.id, [])} if has_log else {})
