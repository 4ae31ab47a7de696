-- How many mentions of each slot have each label.
SELECT slot, coalesce(label, 'unknown') AS label, count(*) AS votes FROM labels WHERE run = %(run)s GROUP BY 1, 2 ORDER BY 1, 2
