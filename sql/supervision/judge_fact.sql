-- Record a verdict on an extracted fact, if there is such a fact. Once drawn, always drawn.
INSERT INTO fact_verdicts (entity, slot, filler, is_right, is_sampled)
SELECT %(entity)s, %(slot)s, %(filler)s, %(is_right)s, %(is_sampled)s
WHERE EXISTS (SELECT FROM answers WHERE (entity, slot, filler) = (%(entity)s, %(slot)s, %(filler)s))
ON CONFLICT (entity, slot, filler) DO UPDATE
SET is_right = excluded.is_right, is_sampled = fact_verdicts.is_sampled OR excluded.is_sampled, judged_at = now()
RETURNING id
