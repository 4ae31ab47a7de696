-- The labels that await a verdict. The order is a hash of each one's place, so it is random and outlives a rerun.
-- One that was judged out of turn is asked again: leaving it out would bias the estimate.
WITH waiting AS (
    SELECT *, count(*) OVER () AS waiting
    FROM (
        SELECT entity, slot, filler, label, min(mention) AS mention, string_agg(DISTINCT rule, ', ') AS rules,
               md5(concat_ws(' ', document, start_char, end_char, entity, slot, filler, label)) AS lot
        FROM votes v
        WHERE task = %(task)s AND label NOT IN ('NIL', 'none') AND NOT EXISTS (
            SELECT FROM mention_verdicts j
            WHERE (j.task, j.entity, j.mention, j.label) = (v.task, v.entity, v.mention, v.label) AND j.is_sampled
        )
        GROUP BY document, start_char, end_char, entity, slot, filler, label
    ) labels
    ORDER BY lot OFFSET %(skip)s LIMIT %(count)s
)
SELECT w.entity, w.slot, w.filler, w.label, w.mention, w.rules, c.*, w.waiting
FROM waiting w, LATERAL (
    SELECT document, start_char, end_char, before, text, after FROM mention_contexts WHERE mention = w.mention AND w.filler = ''
    UNION ALL
    SELECT document, start_char, end_char, before, text, after FROM date_contexts WHERE mention = w.mention AND w.filler <> ''
) c
ORDER BY lot
