-- Forget a source.
DELETE FROM sources WHERE id = %(source)s
