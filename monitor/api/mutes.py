"""Which topics the mutes hide from readers."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from sqlite_utils import Database

from monitor.store.mutes import load_mutes
from monitor.store.periods import Period, alerted_topics
from monitor.topics.standing import Activity, is_about

if TYPE_CHECKING:
    from monitor.api.view import View
    from monitor.text.query.tree import Query


def mute_query(db: Database) -> "Query | None":
    if not (rules := load_mutes(db)):
        return None
    from monitor.text.query.parsing import rule_query
    from monitor.text.query.tree import any_of

    return any_of(rule_query(**rule) for rule in rules)


def muted(view: "View", active: Collection[Activity]) -> set[int]:
    """By the rule that holds their pushes back. A watchlist's hit wins here too."""
    if not active or view.mute_query is None:
        return set()
    matching = view.selector.count_by_topic(view.mute_query, [topic.id for topic in active])
    found = [topic for topic in active if topic.id in matching and is_about(matching[topic.id], topic.size)]
    if not found:
        return set()
    watched = alerted_topics(view.db, Period(min(topic.born for topic in found), view.now), ["watch"])
    return {topic.id for topic in found} - watched.keys()
