-- The queries that were last answered, by the model or by the baseline.
SELECT settings FROM runs WHERE task = %(task)s AND step IN ('fill', 'baseline') ORDER BY recency DESC LIMIT 1
