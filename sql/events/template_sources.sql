-- The sources of a template's records in force, and of the links to those events.
SELECT DISTINCT source FROM records WHERE task = %(template)s AND is_current
UNION
SELECT l.source
FROM links l
JOIN sources s ON s.id = l.source AND s.template = %(template)s
JOIN records r ON (r.task, r.name) = (s.template, l.event)
