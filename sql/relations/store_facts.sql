-- Store a run's facts with their evidence, which cites a sentence once. The confidence is the noisy-OR of the
-- different sentences: reprints count once.
WITH given AS (
    SELECT nextval(pg_get_serial_sequence('discovered_facts', 'id')) AS id, *
    FROM jsonb_to_recordset(%(facts)s) AS fact (
        entity_id text, entity text, slot text, filler text, filler_id text, spell integer,
        t1 date, t2 date, t3 date, t4 date, dating jsonb, dating_inputs text, mentions bigint[]
    )
), cited AS (
    SELECT DISTINCT ON (g.id, m.document, m.start_char) g.id AS fact, listed.place, m.id AS mention, m.fingerprint, m.probability
    FROM given g, unnest(g.mentions) WITH ORDINALITY AS listed (id, place)
    JOIN relation_mentions m ON m.id = listed.id
    ORDER BY g.id, m.document, m.start_char, listed.place
), belief AS (
    SELECT fact, 1 - exp(greatest(sum(ln(1 - least(probability, 0.9999))), ln(0.0001))) AS confidence
    FROM (SELECT fact, max(probability) AS probability FROM cited GROUP BY fact, fingerprint) sentences
    GROUP BY fact
), stored AS (
    INSERT INTO discovered_facts (id, run, entity_id, entity, slot, filler, filler_id, spell, confidence, t1, t2, t3, t4, dating, dating_inputs)
    SELECT id, %(run)s, entity_id, entity, slot, filler, filler_id, spell, round(confidence::numeric, 4), t1, t2, t3, t4, dating, dating_inputs
    FROM given JOIN belief ON belief.fact = given.id
)
INSERT INTO discovered_evidence (fact, rank, mention)
SELECT fact, row_number() OVER (PARTITION BY fact ORDER BY place), mention FROM cited
