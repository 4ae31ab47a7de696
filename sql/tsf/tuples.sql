-- A run's tuples.
SELECT * FROM tuples WHERE run = %(run)s ORDER BY id
