CREATE TABLE feeds (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    address       TEXT NOT NULL,               -- for showing: no password or token
    fingerprint   TEXT NOT NULL UNIQUE,        -- a hash of the configured URL
    publisher     TEXT NOT NULL,
    active        INTEGER NOT NULL DEFAULT 1,  -- still in the config
    paused        INTEGER NOT NULL DEFAULT 0,  -- the server said 410
    added         REAL NOT NULL,
    due           REAL NOT NULL,
    retry_after   REAL NOT NULL DEFAULT 0,     -- the server asked for no request before this time
    last_poll     REAL,
    last_success  REAL,
    last_new_item REAL,
    last_download REAL,                        -- the last reply that had a body
    seconds       REAL NOT NULL DEFAULT 0,     -- how long the last request took
    failures      INTEGER NOT NULL DEFAULT 0,  -- in a row
    error         TEXT,
    etag          TEXT,
    modified      TEXT,
    digest        TEXT                         -- of the last body, for servers that never say 304
);

-- Every GUID, link and text by which an item has been known. Pruning spares these rows, so that a
-- pruned item that is still in its feed does not return.
CREATE TABLE identities (
    key  INTEGER PRIMARY KEY,  -- a 64-bit hash
    item TEXT                  -- its id; NULL for a GUID or link that several articles share
);
