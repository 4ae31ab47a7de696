-- The values of each slot that some mention was classified as.
SELECT DISTINCT entity, slot, value FROM predictions WHERE run = %(run)s AND is_best
