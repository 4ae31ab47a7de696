-- Note these documents as annotated anew. An earlier annotator's sentences make way under negative numbers.
-- In a first annotation there are none, and `earlier` spares the search for them.
WITH earlier AS (
    SELECT FROM annotations WHERE document = ANY(%(ids)s)
), noted AS (
    INSERT INTO annotations (document, has_phrases, annotator)
    SELECT unnest(%(ids)s::text[]), unnest(%(has_phrases)s::boolean[]), %(annotator)s
    ON CONFLICT (document) DO UPDATE SET annotator = excluded.annotator, serial = excluded.serial, has_phrases = excluded.has_phrases
), undated AS (
    DELETE FROM dates WHERE document = ANY(%(ids)s) AND EXISTS (TABLE earlier)
), moved AS (
    UPDATE mentions SET sentence = -1 - sentence WHERE document = ANY(%(ids)s) AND EXISTS (TABLE earlier)
)
UPDATE parses SET number = -1 - number WHERE document = ANY(%(ids)s) AND EXISTS (TABLE earlier)
