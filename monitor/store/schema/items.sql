-- Times are Unix seconds throughout the schema.

CREATE TABLE items (
    arrival   INTEGER PRIMARY KEY AUTOINCREMENT,  -- our key: the order of processing, never reused
    id        TEXT NOT NULL UNIQUE,               -- the source's id
    title     TEXT NOT NULL,
    summary   TEXT NOT NULL,
    seen      REAL NOT NULL,
    published REAL,
    url       TEXT,
    publisher TEXT,
    feed      INTEGER,
    backlog   INTEGER NOT NULL,
    topic     INTEGER NOT NULL,                   -- always a topic that has not been merged away
    copy_of   INTEGER,                            -- the arrival whose text this one repeats
    language  TEXT NOT NULL,                      -- 'zh', or 'en' for everything else
    first_title   TEXT,                           -- once a feed edits the item: the text that was seated
    first_summary TEXT,
    time      REAL GENERATED ALWAYS AS (min(coalesce(published, seen), seen))
);
CREATE INDEX items_by_topic ON items (topic);
CREATE INDEX items_by_seen ON items (seen);
