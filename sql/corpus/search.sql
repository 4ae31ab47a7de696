-- The documents in which all words of a phrase stand close together, through the full-text index.
SELECT d.id, d.raw, d.tagged, hit.phrases
FROM (
    SELECT c.document, array_agg(DISTINCT wanted.phrase) AS phrases
    FROM unnest(%(phrases)s::text[], %(queries)s::text[]::tsquery[]) AS wanted (phrase, query)
    JOIN chunks c ON c.words @@ wanted.query
    GROUP BY c.document
) hit
JOIN documents d ON d.id = hit.document
