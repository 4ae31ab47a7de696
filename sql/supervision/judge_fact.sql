-- Record a verdict on an extracted fact, if there is such a fact. Once drawn, always drawn.
-- A marriage is one fact, so a verdict on it the other way round gives way.
WITH reversed AS (
    DELETE FROM fact_verdicts
    WHERE slot = 'per:spouse' AND (filler, slot, entity) = (%(entity)s, %(slot)s, %(filler)s) AND entity <> filler
      AND EXISTS (SELECT FROM answers WHERE (entity, slot, filler) = (%(entity)s, %(slot)s, %(filler)s))
)
INSERT INTO fact_verdicts (entity, slot, filler, is_right, is_sampled)
SELECT %(entity)s, %(slot)s, %(filler)s, %(is_right)s, %(is_sampled)s
WHERE EXISTS (SELECT FROM answers WHERE (entity, slot, filler) = (%(entity)s, %(slot)s, %(filler)s))
ON CONFLICT (entity, slot, filler) DO UPDATE
SET is_right = excluded.is_right, is_sampled = fact_verdicts.is_sampled OR excluded.is_sampled, judged_at = now()
RETURNING id
