-- Become the one kbp command that writes, if no other is.
SELECT pg_try_advisory_lock(%(key)s) AS taken
