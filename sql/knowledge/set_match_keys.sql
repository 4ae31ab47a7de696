-- Store the forms under which a text may spell each fact.
UPDATE facts f SET match_keys = given.keys
FROM jsonb_to_recordset(%(facts)s) AS given (id bigint, keys text[])
WHERE f.id = given.id AND f.match_keys <> given.keys
