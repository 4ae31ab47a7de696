-- Wait to become the one kbp command that writes.
SELECT pg_advisory_lock(%(key)s)
