-- A run's answers.
SELECT *, count(*) OVER () AS total FROM answers WHERE run = %(run)s ORDER BY entity, slot, confidence DESC, filler LIMIT %(most)s
