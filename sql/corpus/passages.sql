-- Those of these paragraphs that this annotator has parsed on their own.
SELECT document, paragraph, sentences
FROM unnest(%(documents)s::text[], %(paragraphs)s::integer[]) AS wanted (document, paragraph)
JOIN passages USING (document, paragraph)
WHERE annotator = %(annotator)s
