-- The run whose checked values speak for this one: itself, a fill by the same model, or a cross-validation of that kind.
SELECT c.id, c.step
FROM runs r JOIN runs c USING (task)
WHERE r.id = %(run)s AND EXISTS (SELECT FROM checked_values WHERE run = c.id) AND (
    c.id = r.id OR c.model_run = coalesce(r.model_run, r.id) OR (c.step = 'score' AND c.settings -> 'model' = r.settings -> 'model')
)
ORDER BY c.id <> r.id, c.recency DESC
LIMIT 1
