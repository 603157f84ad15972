-- Neither table holds any text of a transcript.

-- Every message that encoding has dealt with. A row commits with the message's event.
CREATE TABLE counted_messages (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (entity_id, digest)
) WITHOUT ROWID;

-- How far each file has been read. Losing one costs time, but doubles nothing.
CREATE TABLE watermarks (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    name TEXT NOT NULL,
    bookmark TEXT NOT NULL,
    PRIMARY KEY (entity_id, name)
);
