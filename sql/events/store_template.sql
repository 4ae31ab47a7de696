-- Keep a template's definition. Its slots are written afresh.
WITH old_slots AS (DELETE FROM slots WHERE template = %(name)s)
INSERT INTO templates (name, definition) VALUES (%(name)s, %(definition)s)
ON CONFLICT (name) DO UPDATE SET definition = excluded.definition
