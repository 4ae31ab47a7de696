-- The verdicts on discovered relations.
SELECT entity, slot, filler, is_right FROM fact_verdicts WHERE slot LIKE '%:%' ORDER BY entity, slot, filler
