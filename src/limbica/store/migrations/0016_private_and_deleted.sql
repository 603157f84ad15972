-- What has no project, but was made from a private memory, joins that memory. Format 6 gave
-- feelings none.
UPDATE memories SET project = hidden.project
FROM (
    SELECT l.entity_id AS owner, l.seq AS derived, min(source.project) AS project FROM links l
    JOIN memories source ON source.entity_id = l.entity_id AND source.seq = l.other
    JOIN sites ON sites.entity_id = l.entity_id AND sites.name = source.project
    WHERE l.kind = 'source' AND sites.private IS NOT NULL GROUP BY l.entity_id, l.seq
) AS hidden
WHERE entity_id = hidden.owner AND seq = hidden.derived AND memories.project IS NULL;

-- Once more, for the traces of those feelings.
UPDATE memories SET project = hidden.project
FROM (
    SELECT l.entity_id AS owner, l.seq AS derived, min(source.project) AS project FROM links l
    JOIN memories source ON source.entity_id = l.entity_id AND source.seq = l.other
    JOIN sites ON sites.entity_id = l.entity_id AND sites.name = source.project
    WHERE l.kind = 'source' AND sites.private IS NOT NULL GROUP BY l.entity_id, l.seq
) AS hidden
WHERE entity_id = hidden.owner AND seq = hidden.derived AND memories.project IS NULL;

-- What is left of deleted entities. `owner` is a digest of the name, and no column holds text.
CREATE TABLE remains (
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at INTEGER,
    PRIMARY KEY (owner, kind, digest)
) WITHOUT ROWID;
