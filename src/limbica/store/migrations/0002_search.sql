-- Everything here is derived from the memories, and can be rebuilt from them.

CREATE TABLE passages (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    position INTEGER NOT NULL,
    terms BLOB NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (entity_id, seq, position),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE vectors (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    position INTEGER NOT NULL,
    model TEXT NOT NULL,
    vector BLOB NOT NULL,
    tokens BLOB NOT NULL,
    PRIMARY KEY (entity_id, seq, position),
    FOREIGN KEY (entity_id, seq, position) REFERENCES passages ON DELETE CASCADE
);

-- A memory has a row here until each of its passages has a vector.
CREATE TABLE embedding_jobs (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    -- Changes with the memory's text, so that vectors of the old text are thrown away.
    revision INTEGER NOT NULL,
    next_position INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    retry_at INTEGER NOT NULL DEFAULT 0,
    leased_until INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
