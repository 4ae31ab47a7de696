-- What can tell which event a document is about: its date, and the match keys and types of all that it mentions.
SELECT d.id, d.date, ARRAY(SELECT DISTINCT unnest(m.match_keys) FROM mentions m WHERE m.document = d.id) AS keys,
       ARRAY(SELECT DISTINCT m.type FROM mentions m WHERE m.document = d.id) AS types
FROM documents d
WHERE d.id = ANY(%(ids)s)
