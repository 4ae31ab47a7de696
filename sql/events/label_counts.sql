-- How many mentions each slot was given, the most first.
SELECT coalesce(slot, 'NIL') AS slot, count(*) AS votes FROM labels WHERE run = %(run)s GROUP BY 1 ORDER BY 2 DESC, 1
