-- These documents' text.
SELECT id, raw, tagged FROM documents WHERE id = ANY(%(ids)s) ORDER BY id
