-- `schema.migrate` gives each learned note its `by`, `status`, `quote` and `until`.
-- Notes that wait for the user are listed under a value of `learned` that is no kind.
CREATE INDEX memories_by_learning ON memories (entity_id, learned, seq) WHERE learned IS NOT NULL;
