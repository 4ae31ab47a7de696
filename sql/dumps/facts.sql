-- The staged facts of pages, with each relation's rows together.
SELECT DISTINCT entity, slot, filler, t1, t2, t3, t4 FROM staged_facts ORDER BY entity, slot, filler
