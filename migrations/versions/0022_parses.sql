-- A view follows a renamed table, so those on sentences, the user's among them, are defined again by name below.
CREATE TEMPORARY TABLE views_on_sentences ON COMMIT DROP AS
SELECT DISTINCT v.oid::regclass::text AS name, pg_get_viewdef(v.oid) AS definition,
       coalesce(' WITH (' || array_to_string(v.reloptions, ', ') || ')', '') AS options
FROM pg_depend d
JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v'
WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid = 'sentences'::regclass;

ALTER TABLE sentences RENAME TO parses;
ALTER TABLE parses RENAME CONSTRAINT sentences_pkey TO parses_pkey;
ALTER TABLE parses RENAME CONSTRAINT sentences_span TO parses_span;
ALTER TABLE parses RENAME CONSTRAINT sentences_document_fkey TO parses_document_fkey;
COMMENT ON TABLE parses IS 'What the view sentences shows. Tokens are parted by tabs, as arrays of them would take twice the room.';

-- For now it leaves alone the columns whose type is to change.
CREATE VIEW sentences AS
SELECT document, number, start_char, end_char, fingerprint, paragraph, text, NULL::text[] AS words, NULL::text[] AS lemmas,
       NULL::text[] AS tags, NULL::text[] AS dependencies, NULL::text[] AS entities, heads, offsets, starts, ends
FROM parses;

DO $$
DECLARE
    own record;
BEGIN
    FOR own IN TABLE views_on_sentences LOOP
        EXECUTE 'CREATE OR REPLACE VIEW ' || own.name || own.options || ' AS ' || own.definition;
    END LOOP;
    -- Whoever could read the table can read the view.
    FOR own IN
        SELECT a.grantee FROM pg_class c, aclexplode(c.relacl) a WHERE c.oid = 'parses'::regclass AND a.privilege_type = 'SELECT'
    LOOP
        EXECUTE 'GRANT SELECT ON sentences TO ' || CASE own.grantee WHEN 0 THEN 'PUBLIC' ELSE own.grantee::regrole::text END;
    END LOOP;
END
$$;

ALTER TABLE parses
    ALTER words TYPE text USING array_to_string(words, E'\t'),
    ALTER lemmas TYPE text USING array_to_string(lemmas, E'\t'),
    ALTER tags TYPE text USING array_to_string(tags, E'\t'),
    ALTER dependencies TYPE text USING array_to_string(dependencies, E'\t'),
    ALTER entities TYPE text USING array_to_string(entities, E'\t');

-- string_to_array alone would give no entry for one empty token.
CREATE FUNCTION by_token(joined text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE joined WHEN '' THEN '{""}' ELSE string_to_array(joined, E'\t') END;

CREATE OR REPLACE VIEW sentences AS
SELECT document, number, start_char, end_char, fingerprint, paragraph, text, by_token(words) AS words, by_token(lemmas) AS lemmas,
       by_token(tags) AS tags, by_token(dependencies) AS dependencies, by_token(entities) AS entities, heads, offsets, starts, ends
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
