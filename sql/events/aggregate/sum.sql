-- For a model that shares each value's probability out among its mentions: add the shares up again.
SELECT event, slot, value, least(total, 1) AS confidence
FROM (
    SELECT entity AS event, slot, value, round(sum(probability::numeric), 12)::float8 AS total
    FROM distinct_predictions
    WHERE run = %(run)s
    GROUP BY entity, slot, value
) combined
ORDER BY event, slot, total DESC, value
