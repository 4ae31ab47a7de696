-- The staged facts with names for their ids, and each relation's rows together. An id without a name keeps its row,
-- to be counted. A place of several kinds is a building before a city, a city before a country, and then a state.
WITH places AS (
    SELECT subject, min(object COLLATE "C") AS kind FROM staged_triples WHERE predicate = 'place kind' GROUP BY subject
)
SELECT DISTINCT entity.name AS entity, coalesce(places.kind, f.slot) AS slot, filler.name AS filler, t1, t2, t3, t4,
       CASE WHEN entity.name IS NULL THEN f.entity WHEN filler.name IS NULL THEN f.filler END AS nameless
FROM staged_facts f
LEFT JOIN entity_names entity ON (entity.scheme, entity.entity) = (%(scheme)s, f.entity)
LEFT JOIN entity_names filler ON (filler.scheme, filler.entity) = (%(scheme)s, f.filler)
LEFT JOIN places ON f.slot = 'residence' AND places.subject = f.filler
ORDER BY entity, slot, filler
