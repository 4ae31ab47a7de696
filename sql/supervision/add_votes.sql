-- Keep an own voter's votes. Those on a mention that is no candidate, or whose type the slot cannot take, are left out.
WITH vote AS (
    SELECT * FROM unnest(%(mentions)s::bigint[], %(entities)s::text[], %(labels)s::text[]) AS v (mention, entity, label)
)
INSERT INTO labels (run, entity, mention, pair_mention, slot, label, rule)
SELECT l.run, l.entity, l.mention, NULL::bigint, nullif(v.label, 'NIL'), NULL, 'own:' || %(name)s
FROM vote v
JOIN labels l ON l.mention = v.mention AND l.entity = coalesce(v.entity, l.entity)
JOIN mentions m ON m.id = v.mention
LEFT JOIN slots s ON (s.template, s.name) = (%(task)s, v.label)
WHERE l.run = %(run)s AND (v.label = 'NIL' OR m.type = ANY(s.mention_types))
UNION
SELECT l.run, l.entity, NULL, l.pair_mention, l.slot, v.label, 'own:' || %(name)s
FROM vote v
JOIN labels l ON l.pair_mention = v.mention AND l.entity = coalesce(v.entity, l.entity)
JOIN pair_mentions m ON m.id = v.mention
WHERE l.run = %(run)s AND NOT m.is_story_date
