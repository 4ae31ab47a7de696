-- A run's answers.
SELECT id, event, slot, value, confidence, inferred FROM fills WHERE run = %(run)s ORDER BY id
