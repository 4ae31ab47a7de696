-- The spells that an earlier run found from the same inputs.
SELECT DISTINCT ON (dating_inputs, spell) dating_inputs, t1, t2, t3, t4, dating
FROM discovered_facts JOIN unnest(%(inputs)s::text[]) AS dating_inputs USING (dating_inputs)
ORDER BY dating_inputs, spell
