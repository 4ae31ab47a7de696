-- Copy into a run the predictions and reasons that earlier runs have for these events.
WITH earlier AS (
    SELECT * FROM unnest(%(runs)s::bigint[], %(events)s::text[]) AS given (run, entity)
), predicted AS (
    INSERT INTO predictions (run, entity, mention, slot, value, probability, is_best, inferred)
    SELECT %(run)s, entity, mention, slot, value, probability, is_best, inferred
    FROM predictions JOIN earlier USING (run, entity)
)
INSERT INTO score_terms (run, entity, slot, value, mention, terms)
SELECT %(run)s, entity, slot, value, mention, terms
FROM score_terms JOIN earlier USING (run, entity)
