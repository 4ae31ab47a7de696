-- Keep only the latest few runs of a step, since each holds all its predictions.
DELETE FROM runs
WHERE id IN (SELECT id FROM runs WHERE task = %(task)s AND step = %(step)s ORDER BY recency DESC OFFSET %(keep)s)
