-- The distant rule that labelled each of a run's mentions, with the mention's number in the run.
SELECT m.number, m.id AS mention, m.entity, l.rule
FROM labels l JOIN pair_mentions m ON m.id = l.pair_mention
WHERE l.run = %(run)s AND NOT starts_with(l.rule, 'own:')
ORDER BY m.number
