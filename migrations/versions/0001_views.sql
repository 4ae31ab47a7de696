CREATE VIEW known_facts AS
SELECT entity, slot, filler, t1, t2, t3, t4 FROM facts;
COMMENT ON VIEW known_facts IS 'Everything loaded. An event record is a row a value, with the event as entity.';

CREATE VIEW known_events AS
SELECT r.task AS template, r.name AS event, nullif(r.content ->> 'key', '') AS key,
       nullif(r.content ->> 'date', '') AS date, r.content -> 'extra' AS extra, s.path AS source
FROM records r JOIN sources s ON s.id = r.source
WHERE r.is_current AND s.kind = 'events';
COMMENT ON VIEW known_events IS 'The event records in force, with the columns that are not slots in extra.';

CREATE VIEW date_mentions AS
SELECT document, start_char, end_char, text, earliest, latest FROM dates WHERE earliest IS NOT NULL;
COMMENT ON VIEW date_mentions IS 'Date expressions as spans of days. The table dates says how each was anchored.';

CREATE VIEW latest_runs AS
SELECT DISTINCT ON (task, step) * FROM runs ORDER BY task, step, recency DESC;
COMMENT ON VIEW latest_runs IS 'The latest labelling, training and filling of each task.';

CREATE VIEW labelled_mentions AS
SELECT r.task, l.entity, coalesce(l.slot, 'NIL') AS slot, l.rule, m.type, m.text, m.value,
       m.document, m.start_char, m.end_char, s.text AS sentence, l.mention
FROM labels l
JOIN runs r ON r.id = l.run
JOIN mentions m ON m.id = l.mention
JOIN sentences s ON (s.document, s.number) = (m.document, m.sentence);
COMMENT ON VIEW labelled_mentions IS 'Every vote of distant supervision, with its mention and sentence.';

CREATE VIEW distinct_predictions AS
SELECT p.run, p.entity, p.slot, p.value, max(p.probability) AS probability, bool_or(p.is_best) AS is_best
FROM predictions p
LEFT JOIN mentions m ON m.id = p.mention
LEFT JOIN sentences s ON (s.document, s.number) = (m.document, m.sentence)
GROUP BY p.run, p.entity, p.slot, p.value, s.fingerprint;
COMMENT ON VIEW distinct_predictions IS 'One prediction for each value in each different sentence: reprints count once.';

CREATE VIEW latest_fills AS
SELECT r.task AS template, f.event, f.slot, f.value, f.confidence, f.inferred,
       e.document, e.start_char, e.end_char, e.sentence, f.id AS fill, f.run
FROM latest_runs r
JOIN fills f ON f.run = r.id
LEFT JOIN evidence e ON e.fill = f.id AND e.rank = 1;
COMMENT ON VIEW latest_fills IS 'The answers of each template''s latest fill, each with its best evidence.';

CREATE VIEW feature_weights AS
SELECT r.task, m.name AS model, w.part, w.label, w.feature, w.weight
FROM latest_runs r JOIN models m ON m.run = r.id JOIN weights w ON w.run = r.id;
COMMENT ON VIEW feature_weights IS 'The named weights of each task''s latest model.';

CREATE VIEW entity_names AS
SELECT DISTINCT ON (entity, scheme) scheme, entity, name FROM aliases WHERE kind = 'name' ORDER BY entity, scheme, source DESC, name;
COMMENT ON VIEW entity_names IS 'The usual name of each entity in aliases, as the latest source gives it.';

CREATE VIEW labelled_dates AS
SELECT r.step, m.entity, m.slot, m.filler, l.label, l.rule, m.earliest, m.latest, m.is_story_date,
       m.document, m.start_char, m.end_char, m.sentence, l.pair_mention
FROM latest_runs r
JOIN labels l ON l.run = r.id
JOIN pair_mentions m ON m.id = l.pair_mention;
COMMENT ON VIEW labelled_dates IS 'Votes on (entity, filler, date) mentions: by known facts (step label) and cue rules (fill).';

CREATE VIEW latest_tuples AS
SELECT t.entity, t.slot, t.filler, t.spell, t.t1, t.t2, t.t3, t.t4, t.id AS tuple, t.run
FROM latest_runs r JOIN tuples t ON t.run = r.id;
COMMENT ON VIEW latest_tuples IS 'The answers of the latest temporal fill. Spell 0 is the TAC tuple.';

CREATE VIEW latest_entities AS
SELECT e.id, e.type, e.name, e.aliases, e.known_as, e.outside_ids, e.run
FROM latest_runs r JOIN entities e ON e.run = r.id;
COMMENT ON VIEW latest_entities IS 'The entities of the latest discovery. known_as holds the names that loaded facts may use for one.';

CREATE VIEW discovered_knowledge AS
SELECT d.*,
       CASE
           WHEN known.same AND NOT known.fits THEN 'conflicting'
           WHEN known.same THEN 'confirming'
           WHEN known.rival THEN 'conflicting'
           ELSE 'new'
       END AS status
FROM latest_runs r
JOIN discovered_facts d ON d.run = r.id
LEFT JOIN LATERAL (
    SELECT bool_or(same) AS same,
           bool_or(same AND (greatest(k.t1, d.t1) > least(k.t2, d.t2) OR greatest(k.t3, d.t3) > least(k.t4, d.t4)
                             OR greatest(k.t1, d.t1) > least(k.t4, d.t4)) IS NOT TRUE) AS fits,
           -- One spouse at a time; and one value at a time of a declared relation that says many = false.
           bool_or(NOT same AND CASE WHEN d.slot = 'per:spouse' THEN k.t2 < d.t3 AND d.t2 < k.t3 ELSE
               (k.t4 < d.t1 OR d.t4 < k.t1) IS NOT TRUE
               AND EXISTS (SELECT FROM declared_relations WHERE name = d.slot AND definition ->> 'many' = 'false') END) AS rival
    FROM entities e
    LEFT JOIN entities f ON (f.run, f.id) = (d.run, d.filler_id),
    LATERAL (
        SELECT filler, t1, t2, t3, t4 FROM facts WHERE task = 'per/org' AND entity = ANY(e.known_as) AND slot = d.slot
        UNION ALL
        SELECT entity, t1, t2, t3, t4 FROM facts
        WHERE d.slot = 'per:spouse' AND task = 'per/org' AND entity = ANY(f.known_as) AND slot = d.slot AND filler = ANY(e.known_as)
    ) k,
    LATERAL (SELECT lower(k.filler) = lower(d.filler) OR coalesce(k.filler = ANY(f.known_as), false) AS same) compared
    WHERE (e.run, e.id) = (d.run, d.entity_id)
) known ON true;
COMMENT ON VIEW discovered_knowledge IS 'The facts of the latest discovery, each compared with what is loaded now. Query knowledge_base instead.';

CREATE VIEW filled_knowledge AS
SELECT f.*, latest.task,
       CASE
           WHEN known.same THEN 'confirming'
           WHEN known.same IS NOT NULL AND NOT s.many THEN 'conflicting'
           ELSE 'new'
       END AS status
FROM (
    SELECT DISTINCT ON (r.task, asked.event) r.task, asked.event, r.id AS run
    FROM runs r,
    LATERAL (SELECT event FROM event_documents WHERE run = r.id UNION SELECT event FROM fills WHERE run = r.id) asked
    WHERE r.step = 'fill'
    ORDER BY r.task, asked.event, r.recency DESC
) latest
JOIN fills f USING (run, event)
LEFT JOIN slots s ON (s.template, s.name) = (latest.task, f.slot)
LEFT JOIN LATERAL (
    SELECT bool_or(lower(k.filler) = lower(f.value) OR f.value = ANY(k.spellings) OR EXISTS (
        SELECT FROM evidence e JOIN mentions m USING (document, start_char, end_char)
        WHERE e.fill = f.id AND m.match_keys && k.match_keys
    )) AS same
    FROM facts k WHERE (k.task, k.entity, k.slot) = (latest.task, f.event, f.slot)
) known ON true;
COMMENT ON VIEW filled_knowledge IS 'Each event''s latest fills, compared with its loaded record. Query knowledge_base instead.';

CREATE VIEW rejected_facts AS
SELECT entity, slot, filler FROM fact_verdicts WHERE NOT is_right
UNION
SELECT filler, slot, entity FROM fact_verdicts WHERE NOT is_right AND slot = 'per:spouse';
COMMENT ON VIEW rejected_facts IS 'The extracted facts that were judged wrong, which knowledge_base leaves out. A marriage is here both ways.';

CREATE VIEW knowledge_base AS
SELECT 'loaded' AS origin, id, task, entity, slot, filler, t1, t2, t3, t4, NULL::float8 AS confidence,
       'known' AS status, NULL AS entity_id, NULL AS filler_id, NULL::bigint AS run
FROM facts
UNION ALL
SELECT 'discovered', id, 'per/org', entity, slot, filler, t1, t2, t3, t4, confidence, status, entity_id, filler_id, run
FROM discovered_knowledge d
-- Under any of their names, since more documents can change which one an entity goes by.
WHERE NOT EXISTS (
    SELECT FROM rejected_facts r
    JOIN entities e ON (e.run, e.id) = (d.run, d.entity_id)
    LEFT JOIN entities f ON (f.run, f.id) = (d.run, d.filler_id)
    WHERE r.slot = d.slot AND r.entity = ANY(d.entity || e.known_as)
      AND (lower(r.filler) = lower(d.filler) OR r.filler = ANY(f.known_as))
)
UNION ALL
SELECT 'filled', id, task, event, slot, value, NULL, NULL, NULL, NULL, confidence, status, NULL, NULL, run
FROM filled_knowledge f
WHERE NOT EXISTS (SELECT FROM rejected_facts r WHERE (r.entity, r.slot, r.filler) = (f.event, f.slot, f.value));
COMMENT ON VIEW knowledge_base IS 'Loaded facts, discovered facts and filled events, side by side. Exports and the time queries read only this.';
COMMENT ON COLUMN knowledge_base.origin IS 'loaded, discovered or filled: the id is then one of facts, discovered_facts or fills';
COMMENT ON COLUMN knowledge_base.task IS 'An event''s template, or per/org for a relation';
COMMENT ON COLUMN knowledge_base.status IS 'known if loaded; otherwise new, confirming or conflicting, against what is loaded now';
COMMENT ON COLUMN knowledge_base.entity_id IS 'The id in latest_entities, for a discovered fact';

CREATE VIEW knowledge_evidence AS
SELECT 'discovered' AS origin, e.fact AS id, e.rank, m.document, m.start_char, m.end_char, m.sentence, e.mention AS relation_mention
FROM discovered_evidence e JOIN relation_mentions m ON m.id = e.mention
UNION ALL
SELECT 'filled', fill, rank, document, start_char, end_char, sentence, NULL FROM evidence;
COMMENT ON VIEW knowledge_evidence IS 'The text behind knowledge_base, best first. Join on origin and id.';

CREATE FUNCTION facts_on(day date)
RETURNS TABLE (certainty text, entity text, slot text, filler text, t1 date, t2 date, t3 date, t4 date,
               confidence float8, origin text, status text, id bigint, entity_id text, filler_id text)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT CASE WHEN t2 <= day AND day <= t3 THEN 'certainly' ELSE 'possibly' END,
           entity, slot, filler, t1, t2, t3, t4, confidence, origin, status, id, entity_id, filler_id
    FROM knowledge_base
    WHERE task = 'per/org' AND (t1 > day OR t4 < day) IS NOT TRUE;
END;
COMMENT ON FUNCTION facts_on IS 'The relations that held on a day: certainly if it lies from T2 to T3, possibly if only from T1 to T4.';
