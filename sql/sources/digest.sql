-- The fingerprint of a source's bytes and settings when it was last loaded.
SELECT digest FROM sources WHERE id = %(source)s
