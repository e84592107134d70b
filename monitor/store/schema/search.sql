-- The words of each item, by arrival number. It keeps no text: see store/search.py for what it is given.
CREATE VIRTUAL TABLE search USING fts5(
    words, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- The status line counts these every few seconds.
CREATE INDEX alerts_unread ON alerts (id) WHERE NOT read;
