"""Sections as readers see them, and what the user's preferences do to the lists."""

from collections import Counter
from collections.abc import Sequence

from sqlite_utils import Database

from monitor.errors import MonitorError
from monitor.i18n import _
from monitor.item import SECTIONS
from monitor.records.sections import AMOUNTS, SectionSummary
from monitor.sections.names import section_named
from monitor.sections.preferences import Preference, Preferences
from monitor.store import periods
from monitor.store import preferences as store
from monitor.store.database import writing
from monitor.store.periods import Period
from monitor.topics.standing import Activity


def overview(db: Database, period: Period) -> list[SectionSummary]:
    wanted = {each.name: each.amount for each in store.in_force(db) if each.kind == "section"}
    topics, items = Counter[str | None](), Counter[str | None]()
    for topic in periods.activity(db, period):
        topics[topic.section] += 1
        items[topic.section] += topic.gained
    return [SectionSummary(name, wanted.get(name, "usual"), topics[name], items[name]) for name in SECTIONS]


def prefer(db: Database, amount: str, sections: Sequence[str]) -> None:
    if amount not in AMOUNTS:
        raise MonitorError(f"{amount!r} is not one of {', '.join(AMOUNTS)}.")
    with writing(db):
        for given in sections:
            if not (name := section_named(given)):
                raise MonitorError(
                    _(
                        "There is no section {name!r}. The sections are {names}.",
                        name=given,
                        names=", ".join(SECTIONS),
                    )
                )
            store.save_chosen(db, Preference("section", name, amount))


def weighed(db: Database, period: Period, active: list[Activity], preferences: Preferences) -> list[Activity]:
    """A topic's interest is its section's weight times the mean of its publishers'."""
    if not (preferences.sections or preferences.publishers):
        return active
    weights, counts = dict[int, float](), Counter[int]()
    ids = [topic.id for topic in active] if preferences.publishers else []
    for topic, publisher in periods.topic_publishers(db, period, ids):
        weights[topic] = weights.get(topic, 0) + preferences.of_publisher(publisher)
        counts[topic] += 1
    mean = {topic: weight / counts[topic] for topic, weight in weights.items()}
    return [t._replace(interest=preferences.of_section(t.section) * mean.get(t.id, 1)) for t in active]
