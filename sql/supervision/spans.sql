-- The text at each of these spans, in their order. Null where the document is not loaded.
SELECT d.text_hash, substr(d.raw, s.start_char + 1, s.end_char - s.start_char) AS text
FROM unnest(%(documents)s::text[], %(starts)s::int[], %(ends)s::int[]) WITH ORDINALITY AS s (document, start_char, end_char, number)
LEFT JOIN documents d ON d.id = s.document
ORDER BY s.number
