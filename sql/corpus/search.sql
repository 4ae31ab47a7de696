-- For each full-text query, by its place in the list, the documents with a chunk that matches.
SELECT DISTINCT wanted.number - 1 AS query, c.document
FROM unnest(%(queries)s::text[]::tsquery[]) WITH ORDINALITY AS wanted (query, number)
JOIN chunks c ON c.words @@ wanted.query
