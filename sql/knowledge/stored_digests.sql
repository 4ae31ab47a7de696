-- For known names: the digest of the record in force, and of the version that this source last gave.
SELECT r.name, r.digest, own.digest AS own_digest
FROM records r
LEFT JOIN records own ON (own.task, own.name, own.source) = (r.task, r.name, %(source)s)
WHERE r.task = %(task)s AND r.name = ANY(%(names)s) AND r.is_current
