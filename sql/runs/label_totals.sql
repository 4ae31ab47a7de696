-- How many votes each task has, and how many of them are not NIL.
SELECT r.task, count(*) AS votes, count(*) FILTER (WHERE CASE WHEN l.mention IS NOT NULL THEN l.slot IS NOT NULL ELSE l.label <> 'none' END) AS positive
FROM runs r JOIN labels l ON l.run = r.id
WHERE r.step = 'label'
GROUP BY r.task
ORDER BY r.task
