-- Let the next kbp command write.
SELECT pg_advisory_unlock(%(key)s)
