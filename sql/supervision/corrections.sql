-- What overrides a task's distant labels, each with its place in the text, which outlives the mention's id.
SELECT DISTINCT entity, mention, c.label, c.is_right, v.document, v.start_char, v.end_char, v.filler
FROM corrections c JOIN votes v USING (task, entity, mention)
WHERE task = %(task)s
ORDER BY entity, document, start_char, end_char, filler, label, is_right, mention
