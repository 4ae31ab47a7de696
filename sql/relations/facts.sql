-- The knowledge base with its evidence. Each filter may be null. The reasons for a date are for kbp explain alone.
SELECT k.*, (d.dating #- '{T1,reasons}' #- '{T2,reasons}' #- '{T3,reasons}' #- '{T4,reasons}')::text AS dating,
       f.inferred, cited.evidence::text, coalesce(on_relation.is_right, on_value.is_right, false) AS is_confirmed
FROM knowledge_base k
LEFT JOIN discovered_facts d ON k.origin = 'discovered' AND d.id = k.id
LEFT JOIN fills f ON k.origin = 'filled' AND f.id = k.id
LEFT JOIN judged_relations on_relation ON on_relation.fact = d.id
LEFT JOIN judged_values on_value ON (on_value.task, on_value.event, on_value.slot, on_value.value) = (k.task, f.event, f.slot, f.value),
LATERAL (
    SELECT coalesce(json_agg(json_build_object(
        'document', e.document, 'start', e.start_char, 'end', e.end_char, 'page', e.page, 'sentence', e.sentence,
        'text', coalesce(m.quotation, (SELECT substr(raw, e.start_char + 1, e.end_char - e.start_char) FROM documents WHERE id = e.document)),
        'earlier_value', e.earlier_value,
        -- A converse cites the mention of the fact that it reverses.
        'mentions', json_build_array(json_build_array(m.entity_start, m.entity_end), json_build_array(m.filler_start, m.filler_end)),
        'is_reversed', e.is_reversed
    ) ORDER BY e.rank), '[]') AS evidence
    FROM knowledge_evidence e
    LEFT JOIN relation_mentions m ON m.id = e.relation_mention
    WHERE (e.origin, e.id) = (k.origin, k.id)
      AND (%(sources)s::bigint[] IS NULL
           OR EXISTS (SELECT FROM document_sources s WHERE s.document = e.document AND s.source = ANY(%(sources)s)))
) cited
WHERE (%(origins)s::text[] IS NULL OR k.origin = ANY(%(origins)s))
  AND (%(statuses)s::text[] IS NULL OR k.status = ANY(%(statuses)s))
  AND (%(entity_ids)s::text[] IS NULL OR k.entity_id = ANY(%(entity_ids)s))
  AND (%(sources)s::bigint[] IS NULL OR json_array_length(cited.evidence) > 0)
ORDER BY k.task, k.entity, k.slot, k.filler, k.origin DESC, k.organization, k.t1, k.t2, k.t3, k.t4, k.entity_id, k.filler_id,
         k.organization_id, k.entity_as_loaded, k.filler_as_loaded
