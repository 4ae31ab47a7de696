-- A template's links, and whether each document is loaded.
SELECT l.source, l.event, l.document, d.id IS NOT NULL AS loaded
FROM links l
JOIN sources s ON s.id = l.source
LEFT JOIN documents d ON d.id = l.document
WHERE s.template = %(template)s
ORDER BY l.event, l.document
