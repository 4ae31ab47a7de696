-- What tells whether these documents, or their annotation, have changed.
SELECT d.id, d.source, d.text_hash, d.date, d.title, d.tagged, a.serial
FROM documents d LEFT JOIN annotations a ON a.document = d.id
WHERE d.id = ANY(%(ids)s)
ORDER BY d.id
