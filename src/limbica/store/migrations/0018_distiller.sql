-- How far the distiller has read each imported conversation. `source` is the host that it was
-- typed into, which no edit can change. `schema.migrate` adds the conversations that are stored.
CREATE TABLE distilling (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    source TEXT NOT NULL,
    done INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
