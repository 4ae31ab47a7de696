-- A run's votes for slots. Every other candidate is NIL.
SELECT DISTINCT entity, mention, slot FROM labels WHERE run = %(run)s AND slot IS NOT NULL ORDER BY 1, 2, 3
