-- Remove the votes of one of a task's own voters, or of all.
DELETE FROM labels l USING runs r
WHERE r.id = l.run AND r.task = %(task)s AND starts_with(l.rule, 'own:') AND l.rule = coalesce('own:' || %(name)s, l.rule)
