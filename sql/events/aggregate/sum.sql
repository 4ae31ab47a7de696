-- For a model that shares each value's probability out among its mentions: add the shares up again.
SELECT entity AS event, slot, value, least(round(sum(probability)::numeric, 12), 1)::float8 AS confidence
FROM predictions
WHERE run = %(run)s
GROUP BY entity, slot, value
ORDER BY entity, slot, confidence DESC, value
