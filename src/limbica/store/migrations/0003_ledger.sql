-- The mood's events. Each belongs to a memory, which holds its label and trigger.
CREATE TABLE ledger (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- Orders events of one instant by their content, so that arrival order does not matter.
    tiebreak INTEGER NOT NULL,
    emotion TEXT,
    intensity REAL NOT NULL,
    person TEXT,
    person_key TEXT,
    adjustment TEXT,
    -- A cache: the mood, and the warmth toward the person, just after this event.
    state TEXT,
    warmth REAL,
    PRIMARY KEY (entity_id, seq),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
);
CREATE INDEX ledger_by_time ON ledger (entity_id, at, tiebreak, seq);
CREATE INDEX ledger_by_person ON ledger (entity_id, person_key, at, tiebreak, seq)
    WHERE person_key IS NOT NULL;
CREATE INDEX ledger_by_emotion ON ledger (entity_id, emotion, at);
