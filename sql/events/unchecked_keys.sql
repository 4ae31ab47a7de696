-- The documents that the full-text index proposes for a key, and whose text has not been checked for it.
SELECT d.id, d.raw, d.tagged, hit.keys
FROM (
    SELECT c.document, array_agg(DISTINCT wanted.key) AS keys
    FROM unnest(%(keys)s::text[], %(queries)s::text[]::tsquery[]) AS wanted (key, query)
    JOIN chunks c ON c.words @@ wanted.query
    WHERE NOT EXISTS (
        SELECT FROM key_checks k WHERE (k.pattern, k.key, k.document) = (%(pattern)s, wanted.key, c.document)
    )
    GROUP BY c.document
) hit
JOIN documents d ON d.id = hit.document
