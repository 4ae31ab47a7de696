-- Ids for so many discovered facts, so that they and their evidence can be copied in.
SELECT nextval((SELECT pg_get_serial_sequence('discovered_facts', 'id')::regclass)) FROM generate_series(1, %(count)s)
