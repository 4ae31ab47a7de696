-- The documents in force that came from a source.
SELECT id FROM documents WHERE source = %(source)s
