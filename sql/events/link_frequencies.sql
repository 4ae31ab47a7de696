-- How many documents each full-text query finds.
SELECT wanted.query, count(DISTINCT c.document) AS documents
FROM unnest(%(queries)s::text[]) AS wanted (query)
JOIN chunks c ON c.words @@ wanted.query::tsquery
GROUP BY wanted.query
