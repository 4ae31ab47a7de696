-- For known ids: the digest of the document in force, and of the version that this source last gave.
SELECT d.id AS name, d.digest, CASE WHEN d.source = %(source)s THEN d.digest ELSE s.digest END AS own_digest,
       d.text_hash, d.title, d.date, d.tagged
FROM documents d
LEFT JOIN superseded_documents s ON s.id = d.id AND s.source = %(source)s
WHERE d.id = ANY(%(ids)s)
