-- Copy into a run all that earlier runs found for these relations: mentions, votes, predictions, reasons and tuples.
WITH earlier AS (
    SELECT * FROM jsonb_to_recordset(%(earlier)s) AS given (run bigint, entity text, slot text, filler text)
), mentions AS (
    SELECT nextval(pg_get_serial_sequence('pair_mentions', 'id')) AS new_id, *
    FROM (SELECT m.* FROM pair_mentions m JOIN earlier USING (run, entity, slot, filler) ORDER BY m.id) in_order
), answers AS (
    SELECT nextval(pg_get_serial_sequence('tuples', 'id')) AS new_id, *
    FROM (SELECT t.* FROM tuples t JOIN earlier USING (run, entity, slot, filler) ORDER BY t.id) in_order
), mentioned AS (
    INSERT INTO pair_mentions (id, run, number, entity, slot, filler, document, start_char, end_char, earliest, latest, is_story_date, sentence)
    SELECT new_id, %(run)s, (SELECT count(*) FROM pair_mentions WHERE run = %(run)s) + row_number() OVER (ORDER BY new_id) - 1,
           entity, slot, filler, document, start_char, end_char, earliest, latest, is_story_date, sentence
    FROM mentions
), voted AS (
    INSERT INTO labels (run, entity, slot, pair_mention, label, rule)
    SELECT %(run)s, l.entity, l.slot, m.new_id, l.label, l.rule FROM labels l JOIN mentions m ON m.id = l.pair_mention
), predicted AS (
    INSERT INTO predictions (run, entity, slot, pair_mention, value, probability, is_best)
    SELECT %(run)s, p.entity, p.slot, m.new_id, p.value, p.probability, p.is_best
    FROM predictions p JOIN mentions m ON m.id = p.pair_mention
), explained AS (
    INSERT INTO score_terms (run, entity, slot, value, pair_mention, terms)
    SELECT %(run)s, a.entity, a.slot, a.value, m.new_id, a.terms
    FROM score_terms a JOIN mentions m ON m.id = a.pair_mention
), dated AS (
    INSERT INTO tuples (id, run, entity, slot, filler, spell, t1, t2, t3, t4)
    SELECT new_id, %(run)s, entity, slot, filler, spell, t1, t2, t3, t4 FROM answers
)
INSERT INTO bounds (tuple, bound, label, rule, sentence, confidence, document, entity_offsets, filler_offsets, justification_offsets, time_offsets)
SELECT a.new_id, bound, label, rule, sentence, confidence, document, entity_offsets, filler_offsets, justification_offsets, time_offsets
FROM bounds b JOIN answers a ON a.id = b.tuple
