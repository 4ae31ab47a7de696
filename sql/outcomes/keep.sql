-- Remember what came of a request, in place of what came of it before.
INSERT INTO outcomes (request, inputs, content) VALUES (%(request)s, %(inputs)s, %(content)s)
ON CONFLICT (request) DO UPDATE SET inputs = excluded.inputs, content = excluded.content
