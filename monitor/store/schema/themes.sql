-- One row a rebuild. The rows that refer to it are written in the same transaction.
CREATE TABLE snapshots (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    at           REAL NOT NULL,
    last_arrival INTEGER NOT NULL,
    method       TEXT NOT NULL,     -- the one whose themes and map are kept
    grid         TEXT,              -- 'rectangular', 'hexagonal' or 'random'; null without a map
    items        INTEGER NOT NULL,
    topics       INTEGER NOT NULL,  -- online topics among those items
    imbalance    REAL NOT NULL,     -- of those topics: the largest over the smallest
    minority     INTEGER NOT NULL,  -- how many of them are small and have several publishers
    absorbed     INTEGER NOT NULL   -- how many of those every method lost in a far larger cluster
);

CREATE TABLE snapshot_scores (
    snapshot   INTEGER NOT NULL,
    method     TEXT NOT NULL,
    clusters   INTEGER NOT NULL,
    silhouette REAL,
    imbalance  REAL NOT NULL,
    agreement  REAL NOT NULL,  -- NMI with the online topics
    intact     REAL NOT NULL,  -- the share of pairs in one online topic that are also in one cluster
    lwdi       REAL,           -- maps only, as is `al`
    al         REAL,
    seconds    REAL NOT NULL,
    PRIMARY KEY (snapshot, method)
);

-- Hands out theme ids, which last from one snapshot to the next and are never reused.
CREATE TABLE themes (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    born REAL NOT NULL
);

-- `members` is a JSON list of arrivals, the most typical first. Only the newest snapshot keeps them.
-- A list in place of a row an item lets the largest rebuild commit in milliseconds.
CREATE TABLE snapshot_themes (
    snapshot INTEGER NOT NULL,
    theme    INTEGER NOT NULL,
    label    TEXT NOT NULL,  -- whole words, separated by spaces
    size     INTEGER NOT NULL,
    growth   INTEGER,        -- arrivals less departures since the rebuild before; null when it is new
    members  TEXT NOT NULL,
    PRIMARY KEY (snapshot, theme)
);

CREATE TABLE snapshot_nodes (
    snapshot INTEGER NOT NULL,
    node     INTEGER NOT NULL,
    row      INTEGER NOT NULL,
    col      INTEGER NOT NULL,
    x        REAL NOT NULL,  -- its place on the grid, where neighbours are about 1 apart
    y        REAL NOT NULL,
    theme    INTEGER NOT NULL,
    label    TEXT NOT NULL,
    size     INTEGER NOT NULL,
    members  TEXT NOT NULL,
    PRIMARY KEY (snapshot, node)
);

-- Minority topics that the sampler kept apart and every batch method absorbed.
CREATE TABLE snapshot_absorbed (
    snapshot   INTEGER NOT NULL,
    topic      INTEGER NOT NULL,  -- its id at the time; follow topics.merged_into for today's
    size       INTEGER NOT NULL,
    theme      INTEGER NOT NULL,  -- the theme that took most of it
    discounted INTEGER NOT NULL,  -- the adaptive discount kept one of its items from a bigger topic
    PRIMARY KEY (snapshot, topic)
);
