-- Views and foreign keys in other schemas that would go if kbp's tables were dropped.
SELECT DISTINCT outer_table.oid::regclass::text AS name
FROM pg_depend d
JOIN pg_class ours ON d.refclassid = 'pg_class'::regclass AND ours.oid = d.refobjid
LEFT JOIN pg_rewrite rule ON d.classid = 'pg_rewrite'::regclass AND rule.oid = d.objid
LEFT JOIN pg_constraint con ON d.classid = 'pg_constraint'::regclass AND con.oid = d.objid
JOIN pg_class outer_table ON outer_table.oid = coalesce(rule.ev_class, con.conrelid)
WHERE ours.relnamespace = 'kbp_data'::regnamespace AND outer_table.relnamespace <> ours.relnamespace
