-- Make a fact of each pair of participants in a Freebase mediator node, with the node's dates.
-- A date that could not be read gives an invalid tuple, so that it is counted like a contradiction.
WITH mediators AS (
    SELECT * FROM jsonb_to_recordset(%(mediators)s)
        AS m (type text, entity text, slot text, filler text, started text, ended text, held text)
)
INSERT INTO staged_facts (entity, slot, filler, t1, t2, t3, t4)
SELECT entity.object, m.slot, filler.object,
       CASE WHEN d.unreadable THEN '9999-12-31' ELSE d.t1 END,
       CASE WHEN d.unreadable THEN '0001-01-01' ELSE coalesce(d.t2, d.held_until) END,
       coalesce(d.t3, d.held_from), d.t4
FROM mediators m
JOIN staged_triples entity ON entity.predicate = m.type || '.' || m.entity
JOIN staged_triples filler
    ON filler.subject = entity.subject AND filler.predicate = m.type || '.' || m.filler
CROSS JOIN LATERAL (
    SELECT min(earliest) FILTER (WHERE field = m.started) AS t1, max(latest) FILTER (WHERE field = m.started) AS t2,
           min(earliest) FILTER (WHERE field = m.ended) AS t3, max(latest) FILTER (WHERE field = m.ended) AS t4,
           min(earliest) FILTER (WHERE field = m.held) AS held_from,
           max(latest) FILTER (WHERE field = m.held) AS held_until,
           bool_or(earliest IS NULL) AS unreadable
    FROM staged_triples, substr(predicate, length(m.type) + 2) AS field
    WHERE subject = entity.subject AND field IN (m.started, m.ended, m.held)
) d
WHERE entity.object <> filler.object
