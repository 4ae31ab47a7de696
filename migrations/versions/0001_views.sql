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
