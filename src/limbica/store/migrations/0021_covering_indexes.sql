-- With no statistics, SQLite prefers reading all of an entity's rows to an index that lacks a
-- column. It did so for each memory that was erased.
DROP INDEX mentions_by_message;
CREATE INDEX mentions_by_message ON mentions (entity_id, seq, n, date);
DROP INDEX activity_by_memory;
CREATE INDEX activity_by_memory ON activity (entity_id, seq, at, reason, wording);
