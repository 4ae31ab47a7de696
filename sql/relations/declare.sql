-- Add a relation of the user's own, or change it.
INSERT INTO declared_relations (name, definition) VALUES (%(name)s, %(definition)s)
ON CONFLICT (name) DO UPDATE SET definition = excluded.definition
