-- As exhaustive, but a value goes only to the slot that most of its mentions were classified as.
SELECT event, slot, value, confidence
FROM (
    SELECT DISTINCT ON (entity, value) entity AS event, slot, value, max(probability) AS confidence
    FROM distinct_predictions
    WHERE run = %(run)s AND is_best
    GROUP BY entity, slot, value
    ORDER BY entity, value, count(*) DESC, confidence DESC, slot
) winner
ORDER BY event, slot, confidence DESC, value
