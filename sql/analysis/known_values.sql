-- An entity's loaded values.
SELECT id, task, slot, filler FROM facts
WHERE task IN (SELECT name FROM templates UNION ALL SELECT 'per/org') AND entity = %(entity)s AND slot = coalesce(%(slot)s, slot)
ORDER BY task, slot, id
