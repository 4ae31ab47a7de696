CREATE VIEW votes AS
SELECT r.task, l.entity, l.mention, coalesce(l.slot, 'NIL') AS label, l.rule, starts_with(l.rule, 'own:') AS is_own,
       coalesce(l.slot, 'NIL') AS slot, '' AS filler, m.document, m.start_char, m.end_char
FROM runs r JOIN labels l ON l.run = r.id LEFT JOIN mentions m ON m.id = l.mention
WHERE r.step = 'label' AND l.mention IS NOT NULL
UNION ALL
SELECT r.task, l.entity, l.pair_mention, l.label, l.rule, starts_with(l.rule, 'own:'),
       l.slot, m.filler, m.document, m.start_char, m.end_char
FROM runs r JOIN labels l ON l.run = r.id JOIN pair_mentions m ON m.id = l.pair_mention
WHERE r.step = 'label' AND NOT m.is_story_date;
COMMENT ON VIEW votes IS 'Every vote that training hears, for events and dates alike: distant supervision''s and your own rules''.';

CREATE VIEW mention_contexts AS
SELECT m.id AS mention, m.type, m.value, left(s.text, cut.first) AS before,
       substr(s.text, cut.first + 1, cut.last - cut.first) AS text, substr(s.text, cut.last + 1) AS after,
       s.text AS sentence, m.document, m.start_char, m.end_char
FROM mentions m
JOIN sentences s ON (s.document, s.number) = (m.document, m.sentence),
LATERAL (SELECT s.offsets[m.first_token + 1], s.offsets[m.end_token] + length(s.words[m.end_token])) cut (first, last);
COMMENT ON VIEW mention_contexts IS 'Every mention, with the words on each side of it.';

CREATE VIEW date_contexts AS
SELECT m.id AS mention, m.run, m.entity, m.slot, m.filler, m.earliest, m.latest,
       CASE WHEN found > 0 THEN left(m.sentence, found - 1) ELSE m.sentence END AS before,
       CASE WHEN found > 0 THEN written ELSE '' END AS text,
       CASE WHEN found > 0 THEN substr(m.sentence, found + length(written)) ELSE '' END AS after,
       m.sentence, m.document, m.start_char, m.end_char, m.is_story_date
FROM pair_mentions m,
LATERAL (
    SELECT regexp_replace(substr(raw, m.start_char + 1, m.end_char - m.start_char), '\s+', ' ', 'g') AS written
    FROM documents WHERE id = m.document OFFSET 0
) d,
LATERAL (SELECT CASE WHEN m.is_story_date THEN 0 ELSE strpos(m.sentence, written) END AS found) place;
COMMENT ON VIEW date_contexts IS 'Every (entity, filler, date) mention, with the words on each side of the date.';

CREATE VIEW mentions_in_context AS
WITH shown AS NOT MATERIALIZED (
    SELECT * FROM latest_runs WHERE id = coalesce(nullif(current_setting('kbp.only_run', true), '')::bigint, id)
)
SELECT r.task, r.step, e.event AS entity, NULL AS slot, '' AS filler, c.mention, c.type, c.value,
       c.before, c.text, c.after, c.sentence, c.document, c.start_char, c.end_char,
       ARRAY(
           SELECT DISTINCT l.slot FROM labels l
           WHERE (l.run, l.entity, l.mention) = (r.id, e.event, c.mention) AND l.slot IS NOT NULL ORDER BY 1
       ) AS labels,
       best.slot AS prediction, best.probability
FROM shown r
JOIN event_documents e ON e.run = r.id
JOIN mention_contexts c USING (document)
LEFT JOIN LATERAL (
    SELECT p.slot, p.probability FROM predictions p
    WHERE (p.run, p.entity, p.mention) = (r.id, e.event, c.mention) ORDER BY p.probability DESC, p.slot LIMIT 1
) best ON true
WHERE (r.task, c.type) IN (SELECT template, unnest(mention_types) FROM slots)
UNION ALL
SELECT r.task, r.step, c.entity, c.slot, c.filler, c.mention, 'date', c.earliest || ' ' || c.latest,
       c.before, c.text, c.after, c.sentence, c.document, c.start_char, c.end_char,
       ARRAY(SELECT DISTINCT l.label FROM labels l WHERE l.pair_mention = c.mention AND l.label <> 'none' ORDER BY 1),
       best.value, best.probability
FROM shown r
JOIN date_contexts c ON c.run = r.id
LEFT JOIN LATERAL (
    SELECT p.value, p.probability FROM predictions p WHERE p.pair_mention = c.mention ORDER BY 2 DESC, 1 LIMIT 1
) best ON true
WHERE NOT c.is_story_date;
COMMENT ON VIEW mentions_in_context IS 'The candidates of each task''s latest labelling and fill, with their labels and predictions. An own rule sees those of its task''s labelling alone.';

CREATE VIEW mention_verdicts AS
SELECT v.task, v.entity, m.id AS mention, v.label, v.is_right, v.is_sampled, v.id AS verdict
FROM verdicts v
JOIN documents d ON (d.id, d.text_hash) = (v.document, v.text_hash)
JOIN mentions m USING (document, start_char, end_char)
JOIN slots s ON (s.template, s.name) = (v.task, v.slot) AND m.type = ANY(s.mention_types)
UNION ALL
SELECT v.task, v.entity, m.id, v.label, v.is_right, v.is_sampled, v.id
FROM verdicts v
JOIN documents d ON (d.id, d.text_hash) = (v.document, v.text_hash)
JOIN pair_mentions m USING (document, start_char, end_char, entity, slot, filler)
JOIN runs r ON (r.id, r.task, r.step) = (m.run, v.task, 'label');
COMMENT ON VIEW mention_verdicts IS 'The verdicts whose text is loaded now, on the mentions that stand at their spans.';

CREATE VIEW corrections AS
WITH heard AS (
    SELECT task, entity, mention, count(DISTINCT rule) AS voters FROM votes WHERE is_own GROUP BY 1, 2, 3
), tally AS (
    -- An own rule that votes on a mention is against the labels that it does not give it.
    SELECT task, entity, mention, label, 2 * count(*) FILTER (WHERE is_own) - voters AS lead, bool_or(NOT is_own) AS distant
    FROM heard JOIN votes USING (task, entity, mention)
    WHERE label <> 'NIL'
    GROUP BY 1, 2, 3, 4, voters
)
SELECT task, entity, mention, label, is_right, 'verdict' AS decided_by FROM mention_verdicts
UNION ALL
SELECT task, entity, mention, label, lead > 0, 'own rules'
FROM tally t
WHERE (lead > 0 OR (lead < 0 AND distant)) AND NOT EXISTS (
    SELECT FROM mention_verdicts v
    WHERE (v.task, v.entity, v.mention) = (t.task, t.entity, t.mention) AND (v.label = t.label OR (v.is_right AND lead > 0))
);
COMMENT ON VIEW corrections IS 'What overrides distant supervision in training: verdicts, and then the majority of your own rules.';

CREATE VIEW label_counts AS
SELECT task, slot, coalesce(label, 'unknown') AS label, rule, count(*) AS votes FROM votes GROUP BY 1, 2, 3, 4
UNION ALL
SELECT r.task, l.slot, coalesce(l.label, 'unknown'), l.rule, count(*)
FROM runs r JOIN labels l ON l.run = r.id
WHERE r.step = 'label' AND l.relation_mention IS NOT NULL
GROUP BY 1, 2, 3, 4;
COMMENT ON VIEW label_counts IS 'How many votes each rule gave each slot.';

CREATE VIEW rule_summary AS
SELECT t.task, summary.*
FROM (SELECT task FROM runs WHERE step = 'label' UNION SELECT task FROM rules) t,
LATERAL (
    WITH cast_votes AS (
        SELECT rule, is_own, min(rule) OVER same <> max(rule) OVER same AS overlapping,
               min(label) OVER same <> max(label) OVER same AS conflicting,
               rule IS DISTINCT FROM lag(rule) OVER same AS is_rules_first, row_number() OVER same = 1 AS is_first
        FROM votes
        WHERE task = t.task AND rule <> 'no_match' AND label IS NOT NULL
        WINDOW same AS (PARTITION BY mention, entity ORDER BY is_own, rule ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
    ), counted AS (
        SELECT rule, count(*) AS mentions, count(*) FILTER (WHERE overlapping) AS overlapping,
               count(*) FILTER (WHERE conflicting) AS conflicting, count(*) FILTER (WHERE is_first AND NOT is_own) AS matched
        FROM cast_votes WHERE is_rules_first GROUP BY rule
    ), judged AS (
        SELECT rule, count(*) AS judged, count(*) FILTER (WHERE NOT is_right) AS wrong
        FROM mention_verdicts JOIN votes USING (task, entity, mention, label) WHERE task = t.task GROUP BY rule
    ), unmatched AS (
        SELECT count(*) FROM votes WHERE task = t.task AND (rule = 'no_match' OR label IS NULL)
    )
    SELECT rule, coalesce(mentions, 0) AS mentions,
           coalesce(mentions::float8 / (sum(matched) OVER () + (TABLE unmatched)), 0) AS coverage,
           coalesce(overlapping, 0) AS overlapping, coalesce(conflicting, 0) AS conflicting,
           coalesce(judged, 0) AS judged, coalesce(wrong, 0) AS wrong
    FROM counted
    FULL JOIN (SELECT 'own:' || name AS rule FROM rules WHERE task = t.task) own USING (rule)
    LEFT JOIN judged USING (rule)
) summary;
COMMENT ON VIEW rule_summary IS 'Coverage, overlap and conflict of each rule. A mention that no known value matches counts as not voted on.';

CREATE VIEW rule_conflicts AS
SELECT task, entity, mention, a.rule, a.label, b.rule AS other_rule, b.label AS other_label
FROM (
    SELECT task, entity, mention, array_agg(rule) AS rules, array_agg(label) AS labels
    FROM votes WHERE rule <> 'no_match' GROUP BY mention, entity, task HAVING count(*) > 1
) contested, unnest(rules, labels) a (rule, label), unnest(rules, labels) b (rule, label)
WHERE a.label <> b.label;
COMMENT ON VIEW rule_conflicts IS 'Two votes on one mention that disagree. Each pair is here in both orders.';

CREATE VIEW documents_per_event AS
SELECT task, step, event, count(document) AS documents, count(*) FILTER (WHERE reason = 'link') AS linked
FROM (
    SELECT r.task, r.step, e.event, e.document, e.reason FROM latest_runs r JOIN event_documents e ON e.run = r.id
    UNION ALL
    SELECT template, 'label', event, NULL, NULL FROM known_events
) found
GROUP BY 1, 2, 3;
COMMENT ON VIEW documents_per_event IS 'How many documents each known event, and each event of the latest fill, was given.';

CREATE VIEW answers AS
SELECT r.id AS run, r.task, f.event AS entity, f.slot, f.value AS filler, f.confidence,
       NULL::date AS t1, NULL::date AS t2, NULL::date AS t3, NULL::date AS t4
FROM runs r JOIN fills f ON f.run = r.id
UNION ALL
SELECT r.id, r.task, t.entity, t.slot, t.filler, NULL, t.t1, t.t2, t.t3, t.t4
FROM runs r JOIN tuples t ON t.run = r.id AND t.spell = 0
UNION ALL
SELECT r.id, r.task, d.entity, d.slot, d.filler, max(d.confidence),
       (array_agg(t1 ORDER BY spell))[1], (array_agg(t2 ORDER BY spell))[1],
       (array_agg(t3 ORDER BY spell DESC))[1], (array_agg(t4 ORDER BY spell DESC))[1]
FROM runs r JOIN discovered_facts d ON d.run = r.id
GROUP BY 1, 2, 3, 4, 5;
COMMENT ON VIEW answers IS 'The fills, tuples and discovered facts of every run that is kept. Spells are joined into one tuple.';

CREATE VIEW run_differences AS
SELECT a.task, a.id AS earlier, b.id AS later, d.*
FROM runs a
JOIN runs b ON (b.task, b.step) = (a.task, a.step) AND b.id <> a.id,
LATERAL (
    SELECT entity, slot, filler,
           CASE WHEN old.run IS NULL THEN 'added' WHEN new.run IS NULL THEN 'dropped' ELSE 'changed' END AS change,
           old.confidence AS earlier_confidence, new.confidence AS later_confidence,
           nullif(ARRAY[old.t1, old.t2, old.t3, old.t4], '{NULL,NULL,NULL,NULL}') AS earlier_tuple,
           nullif(ARRAY[new.t1, new.t2, new.t3, new.t4], '{NULL,NULL,NULL,NULL}') AS later_tuple
    FROM (SELECT * FROM answers WHERE run = a.id) old
    FULL JOIN (SELECT * FROM answers WHERE run = b.id) new USING (entity, slot, filler)
    WHERE old.run IS NULL OR new.run IS NULL OR abs(old.confidence - new.confidence) >= 0.1
       OR (old.t1, old.t2, old.t3, old.t4) IS DISTINCT FROM (new.t1, new.t2, new.t3, new.t4)
) d;
COMMENT ON VIEW run_differences IS 'How the answers of any two runs of a task differ. Choose the two with earlier and later.';

CREATE VIEW calibration_buckets AS
SELECT r.task, r.step, c.run, (least(floor(c.confidence * 10), 9) / 10)::numeric(2, 1) AS bucket, count(*) AS checked,
       avg(c.confidence) AS mean_confidence, avg(c.is_right::int)::float8 AS share_right
FROM checked_values c JOIN runs r ON r.id = c.run
WHERE c.value IS NOT NULL
GROUP BY 1, 2, 3, 4;
COMMENT ON VIEW calibration_buckets IS 'Confidence against the share that is right: by cross-validation (step score) or a gold file (fill).';

CREATE VIEW precision_recall AS
SELECT run, threshold, (right_so_far / given_so_far)::float8 AS precision, (right_so_far / wanted)::float8 AS recall
FROM (
    SELECT run, threshold, sum(right_here) OVER above AS right_so_far, sum(given) OVER above AS given_so_far,
           sum(right_here) OVER (PARTITION BY run) AS wanted
    FROM (
        SELECT run, CASE WHEN value IS NOT NULL THEN trunc(confidence::numeric, 2) END AS threshold,
               count(*) AS given, count(*) FILTER (WHERE is_right) AS right_here
        FROM checked_values
        GROUP BY 1, 2
    ) steps
    WINDOW above AS (PARTITION BY run ORDER BY threshold DESC NULLS LAST)
) running
WHERE threshold IS NOT NULL AND wanted > 0;
COMMENT ON VIEW precision_recall IS 'Precision and recall of a run''s checked values, were one threshold used for all slots.';

CREATE VIEW facts_to_judge AS
SELECT task, event AS entity, slot, value AS filler, confidence, 'filled' AS origin, id FROM filled_knowledge
UNION ALL
SELECT r.task, d.entity, d.slot, d.filler, max(d.confidence), 'discovered', min(d.id)
FROM latest_runs r JOIN discovered_facts d ON d.run = r.id
GROUP BY 1, 2, 3, 4;
COMMENT ON VIEW facts_to_judge IS 'The extracted facts from which the judging queue draws, rejected ones too. Join to knowledge_evidence on origin and id.';

CREATE VIEW cited_spans AS
SELECT 'filled' AS origin, e.fill AS id, e.rank, e.document, e.start_char, e.end_char,
       coalesce(c.before, e.sentence) AS before, coalesce(c.text, '') AS text, coalesce(c.after, '') AS after
FROM evidence e
LEFT JOIN LATERAL (
    SELECT * FROM mention_contexts WHERE (document, start_char, end_char) = (e.document, e.start_char, e.end_char) LIMIT 1
) c ON true
UNION ALL
SELECT 'discovered', e.fact, e.rank, m.document, m.start_char, m.end_char,
       CASE WHEN found > 0 THEN left(m.sentence, found - 1) ELSE m.sentence END,
       CASE WHEN found > 0 THEN m.filler ELSE '' END,
       CASE WHEN found > 0 THEN substr(m.sentence, found + length(m.filler)) ELSE '' END
FROM discovered_evidence e JOIN relation_mentions m ON m.id = e.mention, strpos(m.sentence, m.filler) AS found;
COMMENT ON VIEW cited_spans IS 'The rows of knowledge_evidence, with each sentence cut around the value.';

CREATE VIEW noise_estimates AS
WITH sample AS (
    SELECT DISTINCT task, 'labels' AS kind, verdict, is_right
    FROM mention_verdicts JOIN votes USING (task, entity, mention, label)
    WHERE is_sampled
    UNION ALL
    SELECT DISTINCT task, 'facts', v.id, is_right FROM fact_verdicts v JOIN facts_to_judge USING (entity, slot, filler) WHERE is_sampled
), counted AS (
    SELECT task, kind, count(*) AS judged, count(*) FILTER (WHERE NOT is_right) AS wrong FROM sample GROUP BY 1, 2
)
SELECT task, kind, judged, wrong, wrong::float8 / judged AS noise,
       greatest(centre - margin, 0) AS low, least(centre + margin, 1) AS high
FROM counted,
LATERAL (SELECT 1.96::float8 AS z) normal,
LATERAL (
    SELECT (wrong + z * z / 2) / (judged + z * z) AS centre,
           z * sqrt(wrong::float8 * (judged - wrong) / judged + z * z / 4) / (judged + z * z) AS margin
) wilson;
COMMENT ON VIEW noise_estimates IS 'The share of present labels, and of extracted facts, that is wrong, by randomly drawn verdicts alone.';
