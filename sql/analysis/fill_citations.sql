-- The predictions behind one value, the likeliest first, with their votes and the features that weighed most.
SELECT c.document, c.start_char, c.end_char, c.before, c.text, c.after, p.probability, coalesce(p.inferred, '') AS note,
       ARRAY(
           SELECT v.rule || ' votes ' || v.label FROM votes v
           WHERE (v.task, v.entity, v.mention) = (%(task)s, p.entity, p.mention) ORDER BY 1
       ) AS votes,
       (
           SELECT json_agg(json_build_array(part, feature, weight) ORDER BY abs(weight) DESC) FROM reasons r
           WHERE (r.run, r.entity, r.slot, r.value) = (p.run, p.entity, p.slot, p.value) AND r.mention IS NOT DISTINCT FROM p.mention
       ) AS features,
       p.total
FROM (
    SELECT *, count(*) OVER () AS total FROM predictions
    WHERE (run, entity, slot, value) = (%(run)s, %(entity)s, %(slot)s, %(value)s)
    ORDER BY probability DESC, mention
    LIMIT %(most)s
) p
LEFT JOIN mention_contexts c USING (mention)
ORDER BY p.probability DESC, c.document, c.start_char
