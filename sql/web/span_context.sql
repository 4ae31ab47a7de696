-- The sentence around a span, if the span is a mention or a date.
SELECT document, start_char, end_char, before, text, after, type, value FROM mention_contexts
WHERE (document, start_char, end_char) = (%(document)s, %(start)s, %(end)s)
UNION ALL
SELECT document, start_char, end_char, before, text, after, 'date', concat_ws(' to ', earliest, nullif(latest, earliest)) FROM date_contexts
WHERE (document, start_char, end_char) = (%(document)s, %(start)s, %(end)s)
LIMIT 1
