CREATE TABLE alerts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,     -- 'emerging', 'rising', 'watch', 'escalation', 'backlog' or 'health'
    topic    INTEGER,           -- its id at the time; follow topics.merged_into for today's
    at       REAL NOT NULL,
    title    TEXT NOT NULL,
    items    TEXT NOT NULL,     -- JSON list of the topic's item ids when it fired
    evidence TEXT NOT NULL,     -- JSON object, frozen; its `summary` says why in one line
    push     INTEGER NOT NULL,  -- chosen for pushing
    read     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX alerts_by_topic ON alerts (topic);
CREATE INDEX alerts_by_time ON alerts (at);

-- What was already said about each item of the live window.
CREATE TABLE marks (
    arrival INTEGER NOT NULL,
    mark    TEXT NOT NULL,
    PRIMARY KEY (arrival, mark)
) WITHOUT ROWID;

-- Each topic that emerged, as the ranking judged it: see Candidate in alerts/likeness.py.
CREATE TABLE candidates (
    id       INTEGER PRIMARY KEY,
    topic    INTEGER NOT NULL,
    at       REAL NOT NULL,
    reported REAL NOT NULL,
    profile  TEXT NOT NULL,  -- JSON object: term to weight
    score    REAL,
    pushed   REAL,
    verdict  TEXT NOT NULL,  -- JSON object
    UNIQUE (topic, at)
);

CREATE TABLE outbox (
    alert    INTEGER NOT NULL,
    channel  TEXT NOT NULL,    -- its name in the config; its address is never stored
    attempts INTEGER NOT NULL DEFAULT 0,
    due      REAL DEFAULT 0,   -- the next attempt; null once sent or given up
    sent     REAL,
    error    TEXT,             -- of the last attempt
    PRIMARY KEY (alert, channel)
) WITHOUT ROWID;
CREATE INDEX outbox_waiting ON outbox (channel, due) WHERE due IS NOT NULL;

-- Trouble with feeds that a health alert has told of.
CREATE TABLE troubles (
    feed  INTEGER PRIMARY KEY,  -- 0 for an outage of them all
    ended REAL
);
