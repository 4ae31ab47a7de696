-- The id of a file or folder that is being loaded, new or known.
INSERT INTO sources (path, kind, template) VALUES (%(path)s, %(kind)s, %(template)s)
ON CONFLICT (path, kind, template) DO UPDATE SET path = excluded.path
RETURNING id
