"""Writes topics, alerts, feeds and a map straight into a database, so that tests choose every figure."""

import json
from dataclasses import asdict

from monitor.item import HOUR
from monitor.store.database import writing
from monitor.store.search import index_items
from monitor.store.selection import Selector
from monitor.text.query.parsing import parse_query
from monitor.text.script import language
from monitor.text.sentences import Sentence, encoded, to_column
from tests.items import START, item

NOW = START + 100 * HOUR


def search_items(db, text):
    return Selector(db).items(parse_query(text))


class Newsroom:
    def __init__(self, db):
        self.db = db

    def insert(self, table, **row):
        with writing(self.db):
            marks = ", ".join("?" * len(row))
            return self.db.execute(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
            ).lastrowid

    def change(self, sql, *parameters):
        with writing(self.db):
            self.db.execute(sql, parameters)

    def topic(self, title, size=1, *, hours_old=1, alert=None, backlog=False, **fields):
        """A topic of `size` items from as many publishers, a minute apart."""
        born = NOW - hours_old * HOUR
        with writing(self.db):
            topic = self.insert(
                "topics", title=title, keywords='["some", "keywords"]', size=0, publishers=0, born=born,
                updated=born, backlog=backlog,
            )  # fmt: skip
            for number in range(size):
                self.report(topic, title, f"Outlet {number}", born + 60 * number, backlog=backlog, **fields)
            if alert:
                self.alert(topic, title, alert)
        return topic

    def report(self, topic, title, publisher, seen=NOW, copy_of=None, **fields):
        new = item(title, publisher, seen, **fields)
        with writing(self.db):
            arrival = self.insert(
                "items", **asdict(new), topic=topic, copy_of=copy_of, language=language(title)
            )
            index_items(self.db, [(arrival, new)])
            self.change(
                """UPDATE topics SET size = size + 1, publishers = publishers + 1, updated = ?,
                   headline = coalesce(headline, ?) WHERE id = ?""",
                seen, arrival, topic,
            )  # fmt: skip
        return arrival

    def alert(self, topic, title, kind="emerging"):
        evidence = json.dumps({"summary": encoded(Sentence("spread", publishers=3, seconds=120))})
        push = kind == "rising"
        self.insert(
            "alerts", kind=kind, topic=topic, at=NOW, title=title, items='["a"]', evidence=evidence, push=push
        )

    def merge(self, topic, into):
        self.change("UPDATE items SET topic = ? WHERE topic = ?", into, topic)
        self.change("UPDATE topics SET merged_into = ? WHERE id = ?", into, topic)

    def keep_apart(self, topic, bigger):
        (arrival,) = self.db.execute("SELECT min(arrival) FROM items WHERE topic = ?", [topic]).fetchone()
        self.insert(
            "seatings",
            arrival=arrival,
            during=arrival,
            reason="arrival",
            topic=topic,
            evidence=-1,
            kept_from=bigger,
        )

    def feed(self, publisher, polled=NOW, **fields):
        address = f"https://example.org/{publisher}.xml"
        fields["error"] = to_column(fields.get("error"))
        row = {"added": polled, "due": polled + 300, "last_poll": polled, "last_success": polled} | fields
        self.insert("feeds", address=address, fingerprint=address, publisher=publisher, **row)

    def snapshot(self, topics_by_label, columns=2):
        """A map with one node, and one theme, for each topic."""
        snapshot = self.insert(
            "snapshots", at=NOW, last_arrival=1, method="som", grid="hexagonal", items=9, topics=4,
            imbalance=2, minority=1, absorbed=1,
        )  # fmt: skip
        self.insert(
            "snapshot_scores", snapshot=snapshot, method="som", clusters=4, silhouette=0.125, imbalance=2,
            agreement=0.625, intact=1, seconds=1,
        )  # fmt: skip
        for node, (label, topic) in enumerate(topics_by_label.items()):
            members = [
                row[0] for row in self.db.execute("SELECT arrival FROM items WHERE topic = ?", [topic])
            ]
            theme = self.insert("themes", born=NOW)
            shared = {"snapshot": snapshot, "theme": theme, "label": label, "size": len(members)}
            shared["members"] = json.dumps(members)
            row, col = divmod(node, columns)
            self.insert("snapshot_themes", **shared)
            self.insert("snapshot_nodes", node=node, row=row, col=col, x=col, y=row, **shared)
        self.insert("snapshot_absorbed", snapshot=snapshot, topic=topic, size=1, theme=theme, discounted=True)
