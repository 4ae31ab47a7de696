-- Take these records out of force, and their facts with them.
WITH superseded AS (
    UPDATE records SET is_current = false WHERE task = %(task)s AND name = ANY(%(names)s) AND is_current RETURNING id
)
DELETE FROM facts WHERE record IN (SELECT id FROM superseded)
