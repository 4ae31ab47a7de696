-- Those of these documents, or of all, that this annotator has not seen.
SELECT d.id, octet_length(d.raw) AS size
FROM documents d
WHERE (%(ids)s::text[] IS NULL OR d.id = ANY(%(ids)s))
  AND NOT EXISTS (SELECT FROM annotations a WHERE a.document = d.id AND a.annotator = %(annotator)s)
ORDER BY d.id
