-- Each label that a span could have in training, with the rules that voted for it and the verdict.
WITH here AS (
    SELECT * FROM votes WHERE (document, start_char, end_char) = (%(document)s, %(start)s, %(end)s)
), possible AS (
    SELECT h.task, h.entity, '' AS relation, h.filler, h.mention, s.name AS label
    FROM here h JOIN mentions m ON m.id = h.mention JOIN slots s ON s.template = h.task AND m.type = ANY(s.mention_types)
    UNION
    SELECT task, entity, slot, filler, mention, unnest(%(date_labels)s::text[]) FROM here WHERE filler <> ''
)
SELECT task, entity, relation, p.filler, label, min(mention) AS mention, string_agg(DISTINCT h.rule, ', ') AS rules,
       bool_and(v.is_right) AS verdict
FROM possible p
LEFT JOIN here h USING (task, entity, mention, label)
LEFT JOIN mention_verdicts v USING (task, entity, mention, label)
GROUP BY 1, 2, 3, 4, 5
ORDER BY 1, 2, 3, 4, count(h.rule) = 0, 5
