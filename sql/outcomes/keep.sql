-- Remember what came of a request, in place of what came of it before.
INSERT INTO outcomes (command, request, inputs, content) VALUES (%(command)s, %(request)s, %(inputs)s, %(content)s)
ON CONFLICT (command, request) DO UPDATE SET inputs = excluded.inputs, content = excluded.content
