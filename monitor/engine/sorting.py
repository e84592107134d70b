"""The sorting of topics into sections, joined to the database."""

from sqlite_utils import Database

from monitor.sections.sorter import Sorter
from monitor.sections.votes import Lessons, Votes
from monitor.store import sections as store
from monitor.topics.topic import Step
from monitor.topics.tracker import Tracker


class Sorting:
    def __init__(self, db: Database, tracker: Tracker) -> None:
        ballot = store.load_ballot(db, tracker.position.first_live)
        self._sorter = Sorter(tracker.topics, ballot)
        self._db, self._tracker = db, tracker

    def observe(self, step: Step, votes: Votes) -> None:
        self._sorter.observe(step, votes)

    def save(self, lessons: Lessons) -> None:
        save_sorter(self._db, self._sorter, lessons, self._tracker.position.first_live)


def save_sorter(db: Database, sorter: Sorter, lessons: Lessons, first_live: int) -> None:
    changes = sorter.take_changes(first_live)
    store.save_topic_votes(db, changes.topics)
    store.save_item_votes(db, changes.items, first_live)
    store.save_lessons(db, lessons)
