-- For each of these fingerprints of a query's inputs, the last fill that answered it.
SELECT inputs, max(run) AS run FROM answered_queries WHERE inputs = ANY(%(inputs)s) GROUP BY inputs
