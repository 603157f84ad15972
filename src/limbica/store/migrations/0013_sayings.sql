-- Each message in which a learned note was said. Format 12 kept no number for a repeat: that is 0.
CREATE TABLE sayings (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    conversation INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq, conversation, message),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE,
    FOREIGN KEY (entity_id, conversation) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX sayings_by_conversation ON sayings (entity_id, conversation, message);

-- Messages that state a note which was forgotten. Search finds them, but nothing tells them unasked.
CREATE TABLE withheld_messages (
    entity_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    n INTEGER NOT NULL,
    PRIMARY KEY (entity_id, seq, n),
    FOREIGN KEY (entity_id, seq) REFERENCES memories ON DELETE CASCADE
) WITHOUT ROWID;

-- When a note was forgotten by name: what was said until then does not teach it again. It is NULL
-- for one that only went with its source. Format 12 kept neither, so all that it holds counts.
ALTER TABLE releases ADD COLUMN forgotten INTEGER;
UPDATE releases SET forgotten = latest.date
FROM (SELECT entity_id AS owner, max(date) AS date FROM messages GROUP BY entity_id) AS latest
WHERE origin IS NOT NULL AND entity_id = latest.owner;

-- `schema.migrate` now fills `sayings` from the notes' fields.
