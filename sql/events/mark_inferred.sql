-- Say why, for each fill whose likeliest prediction was inferred and not read off a mention.
UPDATE fills f
SET inferred = best.inferred
FROM (
    SELECT DISTINCT ON (entity, slot, value) entity, slot, value, inferred
    FROM predictions
    WHERE run = %(run)s
    ORDER BY entity, slot, value, probability DESC, inferred NULLS FIRST
) best
WHERE f.run = %(run)s AND (f.event, f.slot, f.value) = (best.entity, best.slot, best.value) AND best.inferred IS NOT NULL
