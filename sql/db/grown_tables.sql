-- Those of these tables that have grown by a tenth since the planner's statistics were taken.
SELECT relname AS name FROM pg_class
WHERE oid = ANY(%(tables)s::regclass[])
  AND pg_relation_size(oid) > 1.1 * relpages * current_setting('block_size')::bigint
