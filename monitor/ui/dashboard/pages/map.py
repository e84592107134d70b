"""The self-organising map of the latest rebuild, and what lies on one of its nodes."""

from dataclasses import dataclass
from functools import partial

from rich.text import Text

from monitor.api.monitor import Monitor
from monitor.i18n import N_, _
from monitor.records.status import Status
from monitor.records.themes import Node, ThemeMap
from monitor.text.wording import counted
from monitor.ui.dashboard.pages.search import ITEM_COLUMNS, found_row
from monitor.ui.terminal.page import Column, Page, Row, Section, Subject
from monitor.ui.terminal.style import DOT, QUIET, plain
from monitor.ui.terminal.topics import topic_page
from monitor.ui.wording import NO_REBUILD

LISTED = 100
GLIMPSE = 3  # topics shown under the map
TOPIC_COLUMNS = (Column(), Column(N_("here"), 5, right=True), Column(N_("items"), 5, right=True))
NO_MAP = N_("The latest rebuild drew no map. Add `som` or `gstca` to the methods under `themes`.")


@dataclass(kw_only=True)
class MapPage(Page):
    map: ThemeMap
    chosen: Node


def map_page(node_id: int | None, monitor: Monitor, status: Status) -> Page:
    """The map with one node chosen; by default the first that holds items."""
    found = monitor.theme_map()
    if not found:
        return Page([Section(_("Map"), [Column()], [], _(NO_MAP if monitor.snapshots(1) else NO_REBUILD))])
    node = max(found.nodes, key=lambda node: (node.id == node_id, node.size > 0))
    theme = next((theme.label for theme in found.themes if theme.id == node.theme), "")
    facts = (
        [Text(counted(node.size, "item")), plain(node.label, "bold")] if node.size else [Text(_("No items"))]
    )
    intro = [DOT.join(facts), Text.assemble((f"{_('in the theme')} ", QUIET), plain(theme))]
    for line in intro:
        line.no_wrap, line.overflow = True, "ellipsis"  # so that the map keeps its height
    return MapPage([_topics(monitor, node, GLIMPSE)], intro, map=found, chosen=node)


def node_page(node_id: int, monitor: Monitor, status: Status) -> Page:
    page = map_page(node_id, monitor, status)
    if not isinstance(page, MapPage):
        return page
    rows = [found_row(item, status.now) for item in monitor.node_items(page.chosen.id, LISTED)]
    items = Section(_("Most typical items"), ITEM_COLUMNS, rows)
    return Page([_topics(monitor, page.chosen, LISTED), items], page.intro)


def _topics(monitor: Monitor, node: Node, limit: int) -> Section:
    rows = [
        Row(
            topic.id,
            [plain(topic.title), Text(str(topic.here)), Text(str(topic.size), QUIET)],
            partial(topic_page, topic.id),
            preview=[plain(topic.title)],
            subject=Subject(topic.id),
        )
        for topic in monitor.node_topics(node.id, limit)
    ]
    return Section(_("Topics"), TOPIC_COLUMNS, rows, _("No items lie here. Try a neighbour."))
