"""What recurs every day and is about nobody is a routine. Stored stories are judged as they gain topics."""

from sqlite_utils import Database

SCRIPT = """
ALTER TABLE story_memory ADD COLUMN ties INTEGER NOT NULL DEFAULT 0;
ALTER TABLE story_memory ADD COLUMN named REAL NOT NULL DEFAULT 0;
CREATE TABLE routines (story INTEGER PRIMARY KEY);  -- see stories/routines.py
"""


def migrate(db: Database) -> None:
    db.executescript(SCRIPT)
