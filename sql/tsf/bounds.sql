-- The evidence for a run's tuples.
SELECT b.* FROM bounds b JOIN tuples t ON t.id = b.tuple WHERE t.run = %(run)s
