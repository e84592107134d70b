"""Two indexes hold what the lists count by, so that counting reads no rows."""

from sqlite_utils import Database

SCRIPT = """
DROP INDEX items_by_topic;
CREATE INDEX items_by_topic ON items (topic, seen, publisher);
DROP INDEX topics_by_updated;
CREATE INDEX topics_by_updated ON topics (updated, story, size, publishers) WHERE merged_into IS NULL;
"""


def migrate(db: Database) -> None:
    db.executescript(SCRIPT)
