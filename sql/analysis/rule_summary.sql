-- Coverage, overlap and conflict of a task's rules, the user's own first.
SELECT * FROM rule_summary WHERE task = %(task)s ORDER BY NOT starts_with(rule, 'own:'), mentions DESC, rule
