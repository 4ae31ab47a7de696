-- The next extracted fact that awaits a verdict, in the same kind of order as the labels.
SELECT entity, slot, filler, confidence, origin, id, count(*) OVER () AS waiting
FROM facts_to_judge f
WHERE task = %(task)s AND NOT EXISTS (
    SELECT FROM fact_verdicts v WHERE (v.entity, v.slot, v.filler) = (f.entity, f.slot, f.filler) AND v.is_sampled
)
ORDER BY md5(concat_ws(' ', entity, slot, filler))
OFFSET %(skip)s LIMIT 1
