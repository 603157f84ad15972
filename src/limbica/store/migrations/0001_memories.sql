-- Times are microseconds since the epoch. `entity_id` leads every key.

CREATE TABLE entities (
    id INTEGER PRIMARY KEY,
    workspace TEXT NOT NULL,
    name TEXT NOT NULL,
    timezone TEXT NOT NULL,
    created INTEGER NOT NULL,
    -- Counts every change to the entity's memories. In-memory indexes follow it.
    changes INTEGER NOT NULL DEFAULT 0,
    UNIQUE (workspace, name)
);

-- Small named values, as JSON.
CREATE TABLE entity_state (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (entity_id, name)
);

CREATE TABLE leases (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    name TEXT NOT NULL,
    holder TEXT NOT NULL,
    expires INTEGER NOT NULL,
    PRIMARY KEY (entity_id, name)
);

CREATE TABLE memories (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    type TEXT NOT NULL,
    date INTEGER NOT NULL,
    project TEXT,
    person TEXT,
    person_key TEXT,
    superseded_by TEXT,
    origin TEXT,
    changed INTEGER NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (entity_id, seq)
);
CREATE UNIQUE INDEX memories_by_id ON memories (entity_id, id);
CREATE INDEX memories_by_date ON memories (entity_id, type, date, seq);
CREATE INDEX memories_by_project ON memories (entity_id, type, project, date, seq);
CREATE INDEX memories_by_change ON memories (entity_id, changed);
CREATE INDEX memories_by_person ON memories (entity_id, person_key, date)
    WHERE person_key IS NOT NULL;
CREATE INDEX memories_by_successor ON memories (entity_id, superseded_by)
    WHERE superseded_by IS NOT NULL;
CREATE UNIQUE INDEX memories_by_origin ON memories (entity_id, origin) WHERE origin IS NOT NULL;

CREATE TABLE tags (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    folded TEXT NOT NULL,
    tag TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq, folded),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX tags_by_name ON tags (entity_id, folded, seq);

-- Large values stand apart, so that listing or touching a memory does not move them.
CREATE TABLE bodies (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE images (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE links (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    other INTEGER NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (entity_id, seq, other, kind),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE,
    FOREIGN KEY (entity_id, other) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX links_by_other ON links (entity_id, other);

-- What is left of a released memory: enough to drop it from indexes and refuse its next import.
CREATE TABLE releases (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    changed INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    origin TEXT,
    PRIMARY KEY (entity_id, changed)
);
CREATE INDEX releases_by_origin ON releases (entity_id, origin) WHERE origin IS NOT NULL;
