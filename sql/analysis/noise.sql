-- The noise estimates of one task, or of all.
SELECT * FROM noise_estimates WHERE task = coalesce(%(task)s, task) ORDER BY task, kind DESC
