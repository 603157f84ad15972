-- Secrets that were redacted, by digests under a key that is not in the store.
CREATE TABLE known_secrets (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    digest TEXT NOT NULL,
    length INTEGER NOT NULL,
    anchor INTEGER NOT NULL,
    anchor_at INTEGER NOT NULL,
    PRIMARY KEY (entity_id, digest)
) WITHOUT ROWID;

-- What was stored up to here has yet to be read for its secrets.
INSERT INTO entity_state (entity_id, name, value)
SELECT DISTINCT entity_id, 'secrets_check', '{"after": 0, "found": []}' FROM memories;
