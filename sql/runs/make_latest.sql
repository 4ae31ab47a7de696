-- Put a run ahead of the others of its kind, unless it is there already.
UPDATE runs r SET recency = DEFAULT
WHERE id = %(run)s AND EXISTS (SELECT FROM runs o WHERE (o.task, o.step) = (r.task, r.step) AND o.recency > r.recency)
