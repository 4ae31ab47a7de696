-- How many votes each of a task's labels has, and from which rules.
SELECT nullif(slot, label) AS relation, label, sum(votes) AS votes, string_agg(rule || ' ' || votes, ', ' ORDER BY votes DESC, rule) AS rules
FROM label_counts
WHERE task = %(task)s
GROUP BY slot, label
ORDER BY 1, label = 'NIL', 3 DESC, 2
