-- The entities of the latest discovery.
SELECT id, type, name, aliases, known_as, outside_ids FROM latest_entities ORDER BY id
