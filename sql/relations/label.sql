-- Distant supervision for relations. A pair of mentions that spells a known fact is known_fact. One whose entity has
-- other fillers for the slot is other_filler, and the rest are unknown: neither is taken to be false, because a
-- missing fact is not a false one. The three residences count as one slot, and a marriage holds both ways.
WITH known AS (
    SELECT * FROM jsonb_to_recordset(%(facts)s) AS fact (id bigint, slot text, entity_keys text[], filler_keys text[])
), implied AS (
    SELECT id, regexp_replace(slot, '^per:\w+_of_residence$', 'residence') AS family, entity_keys, filler_keys FROM known
    UNION ALL
    SELECT id, slot, filler_keys, entity_keys FROM known WHERE slot = 'per:spouse'
    UNION ALL
    SELECT id, 'per:employee_or_member_of', filler_keys, entity_keys FROM known WHERE slot = 'org:top_members_employees'
), joined AS (
    SELECT m.id AS mention, min(k.id) FILTER (WHERE k.filler_keys && m.filler_keys) AS same, min(k.id) AS any_fact
    FROM (
        SELECT id, regexp_replace(slot, '^per:\w+_of_residence$', 'residence') AS family, unnest(entity_keys) AS key, filler_keys
        FROM relation_mentions WHERE run = %(run)s
    ) m
    JOIN (SELECT id, family, unnest(entity_keys) AS key, filler_keys FROM implied) k USING (family, key)
    GROUP BY m.id
)
INSERT INTO labels (run, entity, slot, relation_mention, label, rule, fact)
SELECT m.run, m.entity, m.slot, m.id,
       CASE WHEN j.same IS NOT NULL THEN 'stated' END,
       CASE WHEN j.same IS NOT NULL THEN 'known_fact' WHEN j.any_fact IS NOT NULL THEN 'other_filler' ELSE 'unknown' END,
       coalesce(j.same, j.any_fact)
FROM relation_mentions m LEFT JOIN joined j ON j.mention = m.id
WHERE m.run = %(run)s
