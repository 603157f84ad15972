-- What changes as a trace is used and fades. It stands apart from the memory's row, so that a
-- night's fading does not make every process read its traces again.
CREATE TABLE traces (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    accessibility REAL NOT NULL,
    used INTEGER NOT NULL,
    recalls INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;

-- Memories that are new or reworded since the last dream.
CREATE TABLE undreamt (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;

-- Every version of each entry about the entity's self. The highest one is current.
CREATE TABLE profile (
    entity_id INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    section TEXT NOT NULL,
    name_key TEXT NOT NULL,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    date INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (entity_id, section, name_key, version)
);
