-- A run's distant votes for slots. Every other candidate is NIL.
SELECT DISTINCT entity, mention, slot
FROM labels
WHERE run = %(run)s AND slot IS NOT NULL AND NOT starts_with(rule, 'own:')
ORDER BY 1, 2, 3
