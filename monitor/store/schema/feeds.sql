CREATE TABLE feeds (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    address       TEXT NOT NULL,     -- for showing: no password or token
    fingerprint   TEXT NOT NULL UNIQUE,  -- a hash of the configured URL
    publisher     TEXT NOT NULL,
    active        INTEGER NOT NULL DEFAULT 1,  -- still in the config
    paused        INTEGER NOT NULL DEFAULT 0,  -- the server said 410
    added         REAL NOT NULL,
    due           REAL NOT NULL,
    last_poll     REAL,
    last_success  REAL,
    last_new_item REAL,
    failures      INTEGER NOT NULL DEFAULT 0,  -- in a row
    error         TEXT,
    etag          TEXT,
    modified      TEXT
);
