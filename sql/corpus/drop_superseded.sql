-- Forget a source's superseded versions of these documents, or of all.
DELETE FROM superseded_documents WHERE source = %(source)s AND (%(ids)s::text[] IS NULL OR id = ANY(%(ids)s))
