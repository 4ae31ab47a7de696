-- What is in kbp's schema, the user's additions too, as it is to be named in a statement.
SELECT upper(described.type) AS kind, described.identity AS name
FROM pg_depend d, pg_identify_object(d.classid, d.objid, 0) described
WHERE d.refclassid = 'pg_namespace'::regclass AND d.refobjid = 'kbp_data'::regnamespace
  AND described.type <> 'default acl'
  AND NOT EXISTS (
      SELECT FROM pg_depend part WHERE (part.classid, part.objid) = (d.classid, d.objid) AND part.deptype IN ('e', 'i')
  )
