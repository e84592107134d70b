CREATE TABLE topics (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    merged_into INTEGER,           -- set once it has no items: the survivor, never a chain
    headline    INTEGER,           -- arrival of its most representative item
    title       TEXT NOT NULL,     -- that item's headline
    keywords    TEXT NOT NULL,     -- whole words, separated by spaces
    size        INTEGER NOT NULL,
    publishers  INTEGER NOT NULL,
    born        REAL NOT NULL,     -- `seen` of its first item
    updated     REAL NOT NULL,     -- `seen` of its last item
    backlog     INTEGER NOT NULL   -- most of its items are backlog
);
CREATE INDEX topics_by_updated ON topics (updated) WHERE merged_into IS NULL;
CREATE INDEX topics_by_survivor ON topics (merged_into) WHERE merged_into IS NOT NULL;

-- Every decision of the sampler, in order.
CREATE TABLE seatings (
    id         INTEGER PRIMARY KEY,
    arrival    INTEGER NOT NULL,  -- the item that was seated
    during     INTEGER NOT NULL,  -- the arrival that was being processed
    reason     TEXT NOT NULL,     -- 'arrival', 'sweep', 'merge' or 'split'
    origin     INTEGER,           -- the topic it left
    topic      INTEGER NOT NULL,  -- the topic it joined or opened
    evidence   REAL NOT NULL,     -- in nats, for the best existing topic against a new one; below 0 it opened one
    nearest    INTEGER,           -- arrival of the most similar other item
    kept_from  INTEGER            -- the bigger topic that would have taken it without the adaptive discount
);
CREATE INDEX seatings_by_arrival ON seatings (arrival);
CREATE INDEX seatings_by_origin ON seatings (origin) WHERE origin IS NOT NULL;

-- The items that the sampler remembers, already cut, so that a restart need not cut them again.
CREATE TABLE window (
    arrival       INTEGER PRIMARY KEY,
    first_topic   INTEGER NOT NULL,  -- the topic that it was given on arrival
    began         REAL NOT NULL,  -- when that topic had begun
    title_terms   TEXT NOT NULL,  -- separated by tabs, as are the next two
    summary_terms TEXT NOT NULL,
    shown         TEXT NOT NULL,
    fingerprints  TEXT NOT NULL,  -- of the pieces that may be boilerplate
    encoder       TEXT,           -- the sentence model that gave `meaning`
    meaning       BLOB            -- signed bytes
);

-- One row: see Position in topics/tracker.py. Its counts are stored as arrival numbers, so that
-- pruning may shorten the window.
CREATE TABLE sampler (live INTEGER NOT NULL, settled INTEGER NOT NULL, next_topic INTEGER NOT NULL);
INSERT INTO sampler VALUES (0, 0, 1);
