-- The chance that at least one mention of a value is right: 1 - product of (1 - p).
-- Values are ranked by the logarithm, which still differs when the confidence has rounded to 1.
SELECT event, slot, value, 1 - exp(greatest(log_miss, -700)) AS confidence
FROM (
    SELECT entity AS event, slot, value, round(sum(ln(greatest(1 - probability, 1e-12))::numeric), 12)::float8 AS log_miss
    FROM distinct_predictions
    WHERE run = %(run)s
    GROUP BY entity, slot, value
) combined
ORDER BY event, slot, log_miss, value
