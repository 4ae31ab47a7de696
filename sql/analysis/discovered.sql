-- The discovered facts that have this entity on one side, and the run that trained their model.
SELECT d.*, r.task, reading.model_run, v.is_right AS verdict
FROM discovered_knowledge d
JOIN runs r ON r.id = d.run
LEFT JOIN runs reading ON reading.id = r.model_run
LEFT JOIN fact_verdicts v ON v.slot = d.slot AND ((v.entity, v.filler) = (d.entity, d.filler)
    OR (d.slot = 'per:spouse' AND (v.entity, v.filler) = (d.filler, d.entity)))
WHERE %(entity)s IN (d.entity, d.filler) AND d.slot = coalesce(%(slot)s, d.slot)
ORDER BY d.slot, d.filler, d.spell
