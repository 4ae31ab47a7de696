-- Copy into a run the predictions and reasons of each of its events that another run read from the same inputs.
WITH earlier AS (
    SELECT DISTINCT ON (own.event) own.event, other.run
    FROM read_events own JOIN read_events other ON other.inputs = own.inputs AND other.run <> own.run
    WHERE own.run = %(run)s
    ORDER BY own.event, other.run DESC
), predicted AS (
    INSERT INTO predictions (run, entity, mention, slot, value, probability, is_best, inferred)
    SELECT %(run)s, p.entity, p.mention, p.slot, p.value, p.probability, p.is_best, p.inferred
    FROM predictions p JOIN earlier e ON (e.run, e.event) = (p.run, p.entity)
), explained AS (
    INSERT INTO reasons (run, entity, slot, value, mention, part, feature, weight)
    SELECT %(run)s, r.entity, r.slot, r.value, r.mention, r.part, r.feature, r.weight
    FROM reasons r JOIN earlier e ON (e.run, e.event) = (r.run, r.entity)
)
SELECT event FROM earlier
