-- Where another source gave the very same document, it takes over, and the annotation stays.
WITH twin AS (
    DELETE FROM superseded_documents
    WHERE position IN (
        SELECT max(s.position)
        FROM superseded_documents s JOIN documents d USING (id, digest)
        WHERE d.source = %(source)s
        GROUP BY s.id
    )
    RETURNING id, source
)
UPDATE documents d SET source = twin.source FROM twin WHERE d.id = twin.id
