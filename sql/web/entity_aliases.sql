-- The other names and outside ids of the discovered entities of this name.
SELECT id, type, aliases FROM latest_entities WHERE name = %(name)s ORDER BY id
