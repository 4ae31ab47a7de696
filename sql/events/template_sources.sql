-- The sources whose records or links are in force for a template.
SELECT id AS source
FROM sources s
WHERE template = %(template)s AND (kind = 'links' OR EXISTS (SELECT FROM records WHERE source = s.id AND is_current))
