-- How many mentions each slot was given, the most first, and the commonest type among them.
SELECT coalesce(l.slot, 'NIL') AS label, count(*) AS votes, mode() WITHIN GROUP (ORDER BY m.type) AS commonest_type
FROM labels l
JOIN mentions m ON m.id = l.mention
WHERE l.run = %(run)s
GROUP BY 1
ORDER BY 2 DESC, 1
