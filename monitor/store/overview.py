"""Topics as readers see them: the ranked lists of a period, and one topic in full."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from typing import Literal, NamedTuple

from sqlite_utils import Database

from monitor.alerts.alert import duration
from monitor.errors import MonitorError
from monitor.item import DAY, HOUR
from monitor.store.reading import ITEM_COLUMNS, StoredItem, stored_item, topic_items

# A topic is a minority while it has fewer items than this, or than this share of the period's biggest.
MINORITY_ITEMS = 10
MINORITY_SHARE = 0.2
LANGUAGE_NAMES = {"zh": "Chinese", "en": "English"}
LARGEST_ID = 2**63 - 1

# emerging: young, small and announced by an alert. new: the same, but not announced.
Standing = Literal["emerging", "new", "running", "backlog"]


class Edition(NamedTuple):
    """A topic in one language."""

    language: str
    headline: str
    first: float  # when it was first reported in that language


@dataclass(slots=True)
class TopicSummary:
    id: int
    title: str
    keywords: list[str]
    size: int
    publishers: int
    born: float
    updated: float
    standing: Standing
    pushed: bool
    times: list[float]  # when each item was reported, in order
    editions: list[Edition]  # the language that had it first comes first

    @property
    def other_headline(self) -> str | None:
        """Its headline in the language that the title is not in."""
        return next((each.headline for each in self.editions if each.headline != self.title), None)

    @property
    def lead(self) -> float | None:
        """By how long one language was ahead of the other, if it has both."""
        return self.editions[1].first - self.editions[0].first if len(self.editions) > 1 else None

    @property
    def lead_note(self) -> str | None:
        if self.lead is None:
            return None
        if self.lead < 60:
            return "Both languages had it at once"
        return f"{LANGUAGE_NAMES[self.editions[0].language]} had it first, by {duration(self.lead)}"

    def growth(self, start: float, end: float, steps: int) -> list[int]:
        """Its items in each of `steps` equal parts of a period."""
        counts = [0] * steps
        for time in self.times:
            if start <= time <= end:
                counts[min(int((time - start) / (end - start or 1) * steps), steps - 1)] += 1
        return counts


@dataclass(slots=True)
class Overview:
    new: list[TopicSummary]  # emerging topics first, the liveliest on top
    running: list[TopicSummary]  # by their items in the period, backlog last


@dataclass(slots=True)
class TopicDetail:
    topic: TopicSummary
    items: list[StoredItem]  # in the order they were reported
    kept_from: TopicSummary | None  # the bigger topic from which the adaptive discount kept it apart


class _Activity(NamedTuple):
    id: int
    recent: int  # items in the period
    size: int
    publishers: int
    born: float
    backlog: bool


def overview(db: Database, since: float, until: float, limit: int) -> Overview:
    """The topics that gained items in a period, at most `limit` in each list."""
    active = _activity(db, since, until)
    standings = _standings(db, active, since)

    def liveliness(topic: _Activity) -> tuple[bool, bool, float]:
        heat = topic.publishers / (until - topic.born + (until - since) / 12 + HOUR)
        return standings[topic.id] == "emerging", topic.publishers > 1, heat

    def weight(topic: _Activity) -> tuple[bool, bool, int, int]:
        return not topic.backlog, topic.publishers > 1, topic.recent, topic.size

    young = {topic for topic in active if standings[topic.id] in ("emerging", "new")}
    new = nlargest(limit, (topic for topic in active if topic in young), key=liveliness)
    running = nlargest(limit, (topic for topic in active if topic not in young), key=weight)
    return Overview(
        [_summary(db, topic.id, standings[topic.id]) for topic in new],
        [_summary(db, topic.id, standings[topic.id]) for topic in running],
    )


def topic_summaries(db: Database, topic_ids: Iterable[int], now: float) -> list[TopicSummary]:
    """The topics that these ids lead to, each once, as they stand over the last day."""
    standings = _standings(db, _activity(db, now - DAY, now), now - DAY)
    survivors = dict.fromkeys(survivor(db, topic_id) for topic_id in topic_ids)
    return [_summary(db, each, standings.get(each, "running")) for each in survivors if each is not None]


def topic_detail(db: Database, topic_id: int, now: float) -> TopicDetail:
    """One topic in full. A merged id leads to the survivor."""
    live = survivor(db, topic_id)
    if live is None:
        raise MonitorError(f"There is no topic {topic_id}. `monitor topics` lists the current ones.")
    topic, *bigger = topic_summaries(db, [live, *kept_from(db, live)], now)
    return TopicDetail(topic, topic_items(db, live), bigger[0] if bigger else None)


def survivor(db: Database, topic_id: int) -> int | None:
    """The id that a topic goes by today; None if it never existed or was pruned."""
    if abs(topic_id) > LARGEST_ID:
        return None
    row = db.execute(
        "SELECT topic FROM items WHERE topic = (SELECT coalesce(merged_into, id) FROM topics WHERE id = ?)",
        [topic_id],
    ).fetchone()
    return row[0] if row else None


def minority_bound(biggest: int) -> float:
    return max(MINORITY_ITEMS, MINORITY_SHARE * biggest)


def _activity(db: Database, since: float, until: float) -> list[_Activity]:
    rows = db.execute(
        """SELECT id, recent, size, publishers, born, backlog
           FROM (SELECT topic, count(*) AS recent FROM items WHERE seen BETWEEN ? AND ? GROUP BY +topic)
           CROSS JOIN topics ON id = topic""",
        [since, until],
    )
    return list(map(_Activity._make, rows))


def _standings(db: Database, active: list[_Activity], since: float) -> dict[int, Standing]:
    big = minority_bound(max((topic.recent for topic in active), default=0))
    rows = db.execute(
        """SELECT coalesce(merged_into, topic) FROM alerts JOIN topics ON topics.id = topic
           WHERE at >= ? AND kind IN ('emerging', 'rising', 'watch')""",
        [since],
    )
    announced = {topic for (topic,) in rows}

    def standing(topic: _Activity) -> Standing:
        if topic.backlog:
            return "backlog"
        if topic.born < since or topic.size >= big:
            return "running"
        return "emerging" if topic.id in announced else "new"

    return {topic.id: standing(topic) for topic in active}


def _summary(db: Database, topic_id: int, standing: Standing) -> TopicSummary:
    headline, title, keywords, size, publishers, born, updated, pushed = db.execute(
        """SELECT headline, title, keywords, size, publishers, born, updated, EXISTS (
               SELECT 1 FROM alerts WHERE push AND topic IN (
                   SELECT :id UNION ALL SELECT id FROM topics WHERE merged_into = :id))
           FROM topics WHERE id = :id""",
        {"id": topic_id},
    ).fetchone()
    reports = db.execute(
        "SELECT time, arrival, language FROM items WHERE topic = ? ORDER BY 1, 2", [topic_id]
    ).fetchall()
    named_in = next((language for _, arrival, language in reports if arrival == headline), None)
    editions: dict[str, Edition] = {}
    for time, arrival, language in reports:
        if language not in editions:
            named_in = named_in or language
            editions[language] = Edition(
                language, title if language == named_in else _headline(db, arrival), time
            )
    times = [time for time, _, _ in reports]
    return TopicSummary(
        topic_id, title, keywords.split(), size, publishers, born, updated, standing, bool(pushed), times,
        list(editions.values()),
    )  # fmt: skip


def _headline(db: Database, arrival: int) -> str:
    query = f"SELECT {ITEM_COLUMNS} FROM items WHERE arrival = ?"
    return stored_item(db.execute(query, [arrival]).fetchone()).item.headline


def kept_from(db: Database, topic_id: int) -> list[int]:
    """The topic that would have taken most of this one's items, if any, while the two are still apart."""
    rows = db.execute(
        """SELECT coalesce(other.merged_into, other.id) AS bigger
           FROM items JOIN seatings USING (arrival)
           JOIN topics AS seated ON seated.id = seatings.topic
           JOIN topics AS other ON other.id = kept_from
           WHERE items.topic = :id AND coalesce(seated.merged_into, seated.id) = :id AND bigger != :id
           GROUP BY bigger ORDER BY count(*) DESC, bigger LIMIT 1""",
        {"id": topic_id},
    )
    return [bigger for (bigger,) in rows]
