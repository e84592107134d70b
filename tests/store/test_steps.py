"""Steps that add to the schema and change no row."""

import shutil
from datetime import timedelta

import pytest

from monitor import Monitor
from monitor.alerts.settings import WordRule
from monitor.store.database import IN_MEMORY, open_database
from monitor.store.migrations import v17_routines
from monitor.store.stories import is_routine
from monitor.store.story_links import load_memory
from monitor.stories.memory import Remembered
from tests.store.format_1.newsroom import FOLDER


@pytest.fixture
def upgraded(db_path):
    shutil.copy(FOLDER / "monitor.sqlite", db_path)
    with Monitor(db_path) as monitor:
        yield monitor


def test_an_old_database_hides_nothing_until_it_is_given_mutes(upgraded):
    before = upgraded.topics("52w", 1000)
    muted = next(topic for topic in before if topic.items == 1)
    upgraded.hide_muted([WordRule(any=(muted.title,))])
    assert muted.id not in {topic.id for topic in upgraded.topics("52w", 1000)}
    upgraded.hide_muted([])
    assert upgraded.topics("52w", 1000) == before


def test_an_old_databases_first_digest_covers_a_day_and_the_next_follows_it(upgraded):
    first = upgraded.digest()
    assert first.lines
    assert abs(first.until - first.since - timedelta(days=1)) < timedelta(seconds=1)
    upgraded.mark_digested(first)
    assert upgraded.digest().since >= first.until


@pytest.mark.parametrize(
    "query",
    [
        "SELECT count(DISTINCT publisher) FROM items WHERE topic = 1 AND seen > 0",
        "SELECT seen, arrival FROM items WHERE topic = 1",
    ],
)
def test_an_old_databases_topics_are_counted_from_an_index(upgraded, db_path, query):
    with open_database(db_path) as db:
        assert "COVERING INDEX items_by_topic" in str(db.execute(f"EXPLAIN QUERY PLAN {query}").fetchall())
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_stories_from_before_routines_are_remembered_without_ties():
    with open_database(IN_MEMORY, create=True) as db:
        db.executescript(
            """DROP TABLE routines; DROP TABLE story_memory;
               CREATE TABLE story_memory (story INTEGER PRIMARY KEY, items, last, profile);
               INSERT INTO story_memory VALUES (7, 40, 900, x'')"""
        )
        v17_routines.migrate(db)
        assert list(load_memory(db)) == [Remembered(7, 40, 900, b"", ties=0, named=0)]
        assert not is_routine(db, 7)
