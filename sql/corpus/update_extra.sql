-- Change what is kept beside these documents' text. Their annotation stays.
UPDATE documents d SET source = %(source)s, extra = given.extra, digest = given.digest
FROM jsonb_to_recordset(%(documents)s) AS given (id text, extra jsonb, digest text)
WHERE d.id = given.id
