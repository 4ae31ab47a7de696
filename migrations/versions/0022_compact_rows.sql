-- A view follows a renamed table, so those on these two, the user's among them, are defined again by name below.
CREATE TABLE "0022 dependent views" AS
SELECT DISTINCT v.oid::regclass::text AS name, pg_get_viewdef(v.oid) AS definition,
       coalesce(' WITH (' || array_to_string(v.reloptions, ', ') || ')', '') AS options
FROM pg_depend d
JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v'
WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid IN ('sentences'::regclass, 'reasons'::regclass);

ALTER TABLE sentences RENAME TO former_sentences;
ALTER TABLE reasons RENAME TO former_reasons;

CREATE TABLE parses (
    document text NOT NULL REFERENCES annotations ON DELETE CASCADE,
    number integer NOT NULL,
    start_char integer NOT NULL,
    end_char integer NOT NULL,
    fingerprint bigint NOT NULL,
    paragraph integer NOT NULL,
    text text NOT NULL,
    words text NOT NULL,
    lemmas text NOT NULL,
    tags text NOT NULL,
    dependencies text NOT NULL,
    entities text NOT NULL,
    heads smallint[] NOT NULL,
    offsets smallint[] NOT NULL,
    starts integer[] NOT NULL,
    ends integer[] NOT NULL,
    PRIMARY KEY (document, number),
    CONSTRAINT parses_span CHECK (0 <= start_char AND start_char < end_char)
);
COMMENT ON TABLE parses IS 'What the view sentences shows. Tokens are parted by tabs, as arrays of them would take twice the room.';
INSERT INTO parses
SELECT document, number, start_char, end_char, fingerprint, paragraph, text, array_to_string(words, E'\t'),
       array_to_string(lemmas, E'\t'), array_to_string(tags, E'\t'), array_to_string(dependencies, E'\t'),
       array_to_string(entities, E'\t'), heads, offsets, starts, ends
FROM former_sentences;
CREATE INDEX ON parses (document, paragraph);
ALTER TABLE mentions DROP CONSTRAINT mentions_document_sentence_fkey,
    ADD CONSTRAINT mentions_document_sentence_fkey FOREIGN KEY (document, sentence) REFERENCES parses ON DELETE CASCADE;
ALTER TABLE dates DROP CONSTRAINT dates_document_sentence_fkey,
    ADD CONSTRAINT dates_document_sentence_fkey FOREIGN KEY (document, sentence) REFERENCES parses ON DELETE CASCADE;

-- string_to_array alone would give no entry for one empty token.
CREATE FUNCTION by_token(joined text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE joined WHEN '' THEN '{""}' ELSE string_to_array(joined, E'\t') END;

CREATE VIEW sentences AS
SELECT document, number, start_char, end_char, fingerprint, paragraph, text, by_token(words) AS words, by_token(lemmas) AS lemmas,
       by_token(tags) AS tags, by_token(dependencies) AS dependencies, by_token(entities) AS entities,
       heads::integer[], offsets::integer[], starts, ends
FROM parses;
COMMENT ON VIEW sentences IS 'Parsed sentences, with one array entry a token.';
COMMENT ON COLUMN sentences.document IS 'The id of the document.';
COMMENT ON COLUMN sentences.number IS 'Its place in the document, from 0.';
COMMENT ON COLUMN sentences.start_char IS 'Where it starts in the raw document, from 0.';
COMMENT ON COLUMN sentences.end_char IS 'Where it ends, exclusive.';
COMMENT ON COLUMN sentences.fingerprint IS 'The same for all reprints of a sentence.';
COMMENT ON COLUMN sentences.paragraph IS 'The number of its paragraph, from 0.';
COMMENT ON COLUMN sentences.text IS 'With no tags and single spaces. Text in capitals has been given ordinary case.';
COMMENT ON COLUMN sentences.words IS 'The tokens.';
COMMENT ON COLUMN sentences.lemmas IS 'Their dictionary forms, in lower case.';
COMMENT ON COLUMN sentences.tags IS 'Their parts of speech, as in the Penn Treebank.';
COMMENT ON COLUMN sentences.dependencies IS 'The relation of each to its head.';
COMMENT ON COLUMN sentences.entities IS 'The label of each, such as B-ORG or I-ORG, or an empty string.';
COMMENT ON COLUMN sentences.heads IS 'The number of each one''s head, from 0. The root is its own head.';
COMMENT ON COLUMN sentences.offsets IS 'Where each starts in text, from 0.';
COMMENT ON COLUMN sentences.starts IS 'Where each starts in the raw document.';
COMMENT ON COLUMN sentences.ends IS 'Where each ends in the raw document, exclusive.';

CREATE TABLE score_terms (
    run bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    entity text NOT NULL,
    slot text NOT NULL,
    value text NOT NULL,
    mention bigint REFERENCES mentions ON DELETE CASCADE,
    pair_mention bigint REFERENCES pair_mentions ON DELETE CASCADE,
    relation_mention bigint REFERENCES relation_mentions ON DELETE CASCADE,
    terms json NOT NULL
);
COMMENT ON TABLE score_terms IS 'What the view reasons shows, with the terms of one score in one row, each as [part, feature, weight].';
SET LOCAL extra_float_digits = 1;
INSERT INTO score_terms
SELECT run, entity, slot, value, mention, pair_mention, relation_mention, json_agg(json_build_array(part, feature, weight) ORDER BY ctid)
FROM former_reasons GROUP BY 1, 2, 3, 4, 5, 6, 7;
CREATE INDEX ON score_terms (run);
CREATE INDEX ON score_terms (entity, slot);
CREATE INDEX ON score_terms (mention);
CREATE INDEX ON score_terms (pair_mention);
CREATE INDEX ON score_terms (relation_mention);

CREATE VIEW reasons AS
SELECT run, entity, slot, value, mention, pair_mention, term ->> 0 AS part, term ->> 1 AS feature, (term ->> 2)::float8 AS weight,
       relation_mention
FROM score_terms, json_array_elements(terms) AS listed (term);
COMMENT ON VIEW reasons IS 'The terms behind a value, a date''s label or a statement.';
COMMENT ON COLUMN reasons.run IS 'The run that gave the score.';
COMMENT ON COLUMN reasons.entity IS 'The event, or the entity of the relation.';
COMMENT ON COLUMN reasons.slot IS 'The slot.';
COMMENT ON COLUMN reasons.value IS 'The value or filler; for a date, its label.';
COMMENT ON COLUMN reasons.mention IS 'For an event''s value, the mention that was scored, if there is one.';
COMMENT ON COLUMN reasons.pair_mention IS 'For a date, its row in pair_mentions.';
COMMENT ON COLUMN reasons.part IS 'The voter, or the part of the model, that the term belongs to.';
COMMENT ON COLUMN reasons.feature IS 'The name of the feature.';
COMMENT ON COLUMN reasons.weight IS 'What the feature added to the score.';
COMMENT ON COLUMN reasons.relation_mention IS 'For a statement, its row in relation_mentions.';

DO $$
DECLARE
    own record;
    name text;
    users text;
BEGIN
    FOR own IN TABLE "0022 dependent views" LOOP
        BEGIN
            EXECUTE 'CREATE OR REPLACE VIEW ' || own.name || own.options || ' AS ' || own.definition;
        EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
            -- Another role's, or one that needs a primary key. The warning below names it.
        END;
    END LOOP;
    FOREACH name IN ARRAY '{sentences, reasons}'::text[] LOOP
        -- Whoever could read the table can read the view.
        FOR own IN
            SELECT a.grantee FROM pg_class c, aclexplode(c.relacl) a
            WHERE c.oid = ('former_' || name)::regclass AND a.privilege_type = 'SELECT'
        LOOP
            EXECUTE 'GRANT SELECT ON ' || name || ' TO ' || CASE own.grantee WHEN 0 THEN 'PUBLIC' ELSE own.grantee::regrole::text END;
        END LOOP;
        BEGIN
            EXECUTE 'DROP TABLE former_' || name;
        EXCEPTION WHEN dependent_objects_still_exist THEN
            GET STACKED DIAGNOSTICS users = PG_EXCEPTION_DETAIL;
            RAISE WARNING USING MESSAGE = concat(
                name, ' is now a view, and its old table gets no new rows, but ', replace(users, E'\n', '; '),
                '. Create that again on ', name, ', and drop former_', name, '.'
            );
        END;
    END LOOP;
END
$$;
DROP TABLE "0022 dependent views";
ANALYZE parses, score_terms;

ALTER TABLE relation_mentions ADD quotation text;
