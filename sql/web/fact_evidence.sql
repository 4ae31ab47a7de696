-- The best sentences behind an extracted fact.
SELECT * FROM cited_spans WHERE (origin, id) = (%(origin)s, %(id)s) ORDER BY rank LIMIT 3
