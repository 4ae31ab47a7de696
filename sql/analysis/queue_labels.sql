-- The next label that awaits a verdict. The order is a hash of each one's place, so it is random and outlives a rerun.
-- One that was judged out of turn is asked again: leaving it out would bias the estimate.
WITH waiting AS (
    SELECT md5(concat_ws(' ', document, start_char, end_char, entity, slot, filler, label)) COLLATE "C" AS lot,
           entity, slot, filler, label, mention
    FROM votes v
    WHERE task = %(task)s AND label NOT IN ('NIL', 'none') AND NOT EXISTS (
        SELECT FROM mention_verdicts j
        WHERE (j.task, j.entity, j.mention, j.label) = (v.task, v.entity, v.mention, v.label) AND j.is_sampled
    )
), drawn AS (
    SELECT DISTINCT ON (lot) * FROM waiting ORDER BY lot, mention OFFSET %(skip)s LIMIT 1
)
SELECT w.entity, w.slot, w.filler, w.label, w.mention, c.*, (SELECT count(DISTINCT lot) FROM waiting) AS waiting,
       (
           SELECT string_agg(rule, ', ' ORDER BY rule) FROM votes v
           WHERE (v.task, v.entity, v.mention, v.label) = (%(task)s, w.entity, w.mention, w.label)
       ) AS rules
FROM drawn w, LATERAL (
    SELECT document, start_char, end_char, before, text, after FROM mention_contexts WHERE mention = w.mention AND w.filler = ''
    UNION ALL
    SELECT document, start_char, end_char, before, text, after FROM date_contexts WHERE mention = w.mention AND w.filler <> ''
) c
