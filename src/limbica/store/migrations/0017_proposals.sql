-- Digests of what a user's message says: a request that may be repeated, or a change to something
-- that is not known yet. History is read in any order, so a note may come after its correction.
CREATE TABLE mentions (
    entity_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    seq INTEGER NOT NULL,
    n INTEGER NOT NULL,
    date INTEGER NOT NULL,
    PRIMARY KEY (entity_id, key, seq, n),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX mentions_by_message ON mentions (entity_id, seq, n);

-- Digests of the proposals that the user has dropped.
CREATE TABLE dropped_proposals (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (entity_id, key)
) WITHOUT ROWID;

-- `schema.migrate` now judges the stored notes again.
