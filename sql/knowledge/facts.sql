-- The facts of one task.
SELECT id, entity, slot, filler, spellings, match_keys, t1, t2, t3, t4 FROM facts WHERE task = %(task)s ORDER BY id
