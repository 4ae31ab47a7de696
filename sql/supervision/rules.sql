-- A task's own voters.
SELECT name, statement, digest FROM rules WHERE task = %(task)s ORDER BY name
