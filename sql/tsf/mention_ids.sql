-- The ids of a run's (entity, filler, date) mentions, in the order in which they were written.
SELECT id FROM pair_mentions WHERE run = %(run)s ORDER BY number
