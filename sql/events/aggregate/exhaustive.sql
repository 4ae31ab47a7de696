-- Every value that at least one mention was classified as, the most confident first.
SELECT entity AS event, slot, value, max(probability) AS confidence
FROM predictions
WHERE run = %(run)s AND is_best
GROUP BY entity, slot, value
ORDER BY entity, slot, confidence DESC, value
