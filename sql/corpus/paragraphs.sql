-- The parsed sentences of these paragraphs, in order, from the documents that this annotator has seen.
SELECT p.*
FROM unnest(%(documents)s::text[], %(paragraphs)s::integer[]) AS wanted (document, paragraph)
JOIN annotations a USING (document)
JOIN parses p USING (document, paragraph)
WHERE a.annotator = %(annotator)s
ORDER BY p.document, p.number
