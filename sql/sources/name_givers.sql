-- The sources of aliases, but for one. These rows change whenever their aliases do.
SELECT id, digest FROM sources s
WHERE id IS DISTINCT FROM %(but)s AND EXISTS (SELECT FROM aliases a WHERE a.source = s.id)
ORDER BY id
