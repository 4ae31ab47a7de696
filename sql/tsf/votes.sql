-- The rule that labelled each of a run's mentions, by the mention's number in the run.
SELECT m.number, l.rule FROM labels l JOIN pair_mentions m ON m.id = l.pair_mention WHERE l.run = %(run)s
