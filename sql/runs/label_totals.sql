-- How many votes each task has, and how many of them are not NIL.
SELECT r.task, count(*) AS votes, count(l.slot) AS positive
FROM runs r JOIN labels l ON l.run = r.id
GROUP BY r.task
ORDER BY r.task
