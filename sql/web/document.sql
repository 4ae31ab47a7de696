-- A stretch of a document.
SELECT id, title, date, tagged, length(raw) AS length, substr(raw, %(start)s + 1, %(length)s) AS stretch,
       EXISTS (SELECT FROM annotations WHERE document = d.id) AS is_annotated
FROM documents d
WHERE id = %(id)s
