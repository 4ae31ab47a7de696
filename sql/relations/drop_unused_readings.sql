-- Remove what older models read, once no discovery rests on it.
DELETE FROM runs r
WHERE task = %(task)s AND step = 'read' AND NOT EXISTS (SELECT FROM runs discovery WHERE discovery.model_run = r.id)
