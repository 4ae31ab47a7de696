-- The statements that reach the threshold, best first, in an order that owes nothing to the order of loading.
-- The documents of these sources, or all, are heard by this reading and threshold, within these limits. All else is
-- heard as the latest discovery that spoke for it did. A place that was taken for a city is a state or a country if
-- every loaded fact says so, and one of them is somebody else's.
WITH regions AS (
    SELECT f.filler, min(r.level) AS level, array_agg(DISTINCT f.entity) AS entities
    FROM facts f JOIN relations r ON r.name = f.slot
    WHERE task = 'per/org' AND r.level IS NOT NULL
    GROUP BY f.filler HAVING count(DISTINCT r.level) = 1
), discoveries AS (
    SELECT id AS document, %(run)s::bigint AS reading, %(threshold)s::float8 AS threshold, %(limits)s::jsonb AS limits,
           NULL AS recency
    FROM documents d
    WHERE %(sources)s::bigint[] IS NULL
       OR EXISTS (SELECT FROM document_sources s WHERE s.document = d.id AND s.source = ANY(%(sources)s))
    UNION ALL
    SELECT d.document, r.model_run, (r.settings ->> 'threshold')::float8, coalesce(r.settings -> 'limits', '{}'), r.recency
    FROM discovery_documents d JOIN runs r ON r.id = d.run
), heard AS (
    SELECT document, reading, threshold, row_number() OVER latest AS age, array_agg(limits) OVER latest AS limits
    FROM discoveries
    WINDOW latest AS (PARTITION BY document ORDER BY recency DESC NULLS FIRST)
)
SELECT m.id, m.document, d.date, d.serial, coalesce(resized.name, m.slot) AS slot,
       m.entity, m.filler, m.entity_referent::text, m.filler_referent::text, m.start_char, m.fingerprint, m.probability
FROM heard
JOIN relation_mentions m ON (m.run, m.document) = (heard.reading, heard.document) AND m.probability >= heard.threshold
JOIN documents d ON d.id = m.document
JOIN relations rel ON rel.name = m.slot
LEFT JOIN regions r ON r.filler = m.filler AND rel.level = 'city' AND r.entities <> ARRAY[m.entity]
LEFT JOIN relations resized ON (resized.family, resized.level) = (rel.family, r.level)
WHERE '{}' <> ALL(heard.limits[:heard.age - 1])
  AND heard.age = (
      SELECT min(age) FROM unnest(heard.limits) WITH ORDINALITY AS later (limits, age)
      WHERE limits = '{}' OR within_limits(limits, m.id)
  )
ORDER BY m.probability DESC, m.document, m.entity_start, m.filler_start, m.slot, m.entity, m.filler
