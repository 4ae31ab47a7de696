-- The statements that reach the threshold, best first, in an order that owes nothing to the order of loading.
-- A marriage is given both ways round.
SELECT m.id, m.document, d.date, d.serial, m.slot, side.*
FROM relation_mentions m
JOIN documents d ON d.id = m.document,
LATERAL (
    SELECT m.entity, m.filler, m.entity_referent, m.filler_referent
    UNION ALL
    SELECT m.filler, m.entity, m.filler_referent, m.entity_referent WHERE m.slot = 'per:spouse'
) side
WHERE m.run = %(run)s AND m.probability >= %(threshold)s
  AND (%(sources)s::bigint[] IS NULL OR d.source = ANY(%(sources)s))
ORDER BY m.probability DESC, m.document, m.entity_start, m.filler_start, m.slot, side.entity
