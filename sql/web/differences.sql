-- How one run's answers differ from an earlier one's.
SELECT *, count(*) OVER () AS total FROM run_differences WHERE (earlier, later) = (%(earlier)s, %(later)s)
ORDER BY entity, slot, filler
LIMIT %(most)s
