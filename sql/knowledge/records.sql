-- The records in force for one task.
SELECT name, source, digest, content FROM records WHERE task = %(task)s AND is_current ORDER BY name
