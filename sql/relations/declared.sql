-- The user's own relations.
SELECT name, definition FROM declared_relations ORDER BY name
