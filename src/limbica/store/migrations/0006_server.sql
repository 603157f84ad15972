-- Tokens, and the one-time codes and browser sessions that come from them. They name their
-- entity rather than refer to it, so that they outlast a restore.
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    parent TEXT REFERENCES credentials ON DELETE CASCADE,
    workspace TEXT NOT NULL,
    entity TEXT NOT NULL,
    admin INTEGER NOT NULL,
    read_only INTEGER NOT NULL,
    name TEXT,
    created INTEGER NOT NULL,
    expires INTEGER
);
CREATE INDEX credentials_by_parent ON credentials (parent);

CREATE TABLE provider_keys (
    workspace TEXT NOT NULL,
    provider TEXT NOT NULL,
    sealed BLOB NOT NULL,
    last_six TEXT NOT NULL,
    created INTEGER NOT NULL,
    PRIMARY KEY (workspace, provider)
);

-- Writes that carried an idempotency key.
CREATE TABLE receipts (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    key TEXT NOT NULL,
    request TEXT NOT NULL,
    reply TEXT,
    created INTEGER NOT NULL,
    PRIMARY KEY (entity_id, key)
);
CREATE INDEX receipts_by_age ON receipts (entity_id, created);

-- When each recurring job next comes round to an entity. Servers claim the rows that are due.
CREATE TABLE turns (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    job TEXT NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (entity_id, job)
);
