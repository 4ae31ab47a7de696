-- What these documents call those entities of the latest discovery that have these ids. Each filter may be null.
SELECT DISTINCT side.id, m.document, side.name
FROM latest_runs r
JOIN discovered_facts d ON d.run = r.id
JOIN discovered_evidence e ON e.fact = d.id
JOIN relation_mentions m ON m.id = e.mention,
LATERAL (VALUES
    (d.entity_id, CASE WHEN e.is_reversed THEN m.filler ELSE m.entity END),
    (d.filler_id, CASE WHEN e.is_reversed THEN m.entity ELSE m.filler END),
    (d.organization_id, m.filler_referent ->> 'organization')
) side (id, name)
WHERE side.id IS NOT NULL AND side.name IS NOT NULL
  AND (%(ids)s::text[] IS NULL OR (ARRAY[d.entity_id, d.filler_id, d.organization_id] && %(ids)s AND side.id = ANY(%(ids)s)))
  AND (%(documents)s::text[] IS NULL OR m.document = ANY(%(documents)s))
