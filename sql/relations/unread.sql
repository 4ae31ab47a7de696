-- The documents that a model has not read yet.
SELECT id, length(raw) AS size FROM documents d
WHERE NOT EXISTS (SELECT FROM read_documents r WHERE r.run = %(run)s AND r.document = d.id)
ORDER BY id
