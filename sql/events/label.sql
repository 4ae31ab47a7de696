-- Distant supervision. In the documents of a known event, a mention that spells one of the event's values is a
-- vote for that slot, and any other is a vote for NIL. Spellings meet through match keys, `rule:form`, so this is
-- an equality join on (event, key) and never compares every fact with every mention.
WITH candidate AS MATERIALIZED (
    SELECT e.event, m.id AS mention, m.type, m.match_keys
    FROM event_documents e
    JOIN mentions m USING (document)
    WHERE e.run = %(run)s AND m.type = ANY(%(types)s)
), said AS MATERIALIZED (
    SELECT event, mention, type, unnest(match_keys) AS key FROM candidate
), known AS MATERIALIZED (
    SELECT f.entity AS event, f.id AS fact, f.slot, s.mention_types, unnest(f.match_keys) AS key
    FROM facts f
    JOIN slots s ON (s.template, s.name) = (f.task, f.slot)
    WHERE f.task = %(template)s
), vote AS (
    -- Where several rules agree, the exact one gets the credit.
    SELECT DISTINCT ON (event, mention, slot) event, mention, slot, split_part(key, ':', 1) AS rule, fact
    FROM said
    JOIN known USING (event, key)
    WHERE said.type = ANY(known.mention_types)
    ORDER BY event, mention, slot, starts_with(key, 'same_value:') DESC, starts_with(key, 'misspelling:'), key, fact
)
INSERT INTO labels (run, entity, mention, slot, rule, fact)
SELECT %(run)s, event, mention, slot, coalesce(rule, 'no_match'), fact
FROM candidate
LEFT JOIN vote USING (event, mention)
