-- A person's verdict on a fact overrides the distant labels of the statements that give it.
UPDATE labels l
SET label = CASE WHEN v.is_right THEN 'stated' END,
    rule = CASE WHEN v.is_right THEN 'judged_right' ELSE 'judged_wrong' END
FROM relation_mentions m
JOIN (
    SELECT entity, slot, filler, is_right FROM fact_verdicts
    UNION ALL
    SELECT filler, slot, entity, is_right FROM fact_verdicts WHERE slot = 'per:spouse'
) v USING (entity, slot, filler)
WHERE m.run = %(run)s AND l.relation_mention = m.id
