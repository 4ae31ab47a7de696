-- With which other votes the user's own rules disagree, and how often.
SELECT rule, label, other_rule, other_label, count(*) AS mentions
FROM rule_conflicts
WHERE task = %(task)s AND starts_with(rule, 'own:')
GROUP BY 1, 2, 3, 4
ORDER BY mentions DESC, 1, 2, 3, 4
LIMIT 20
