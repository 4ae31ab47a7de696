-- The tables and views in kbp's schema, as they are to be named in a statement.
SELECT oid::regclass::text AS name, CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'TABLE' END AS kind
FROM pg_class
WHERE relnamespace = 'kbp_data'::regnamespace AND relkind IN ('r', 'v', 'm')
