-- Remove an own voter, and with it any votes that were imported for it.
DELETE FROM rules WHERE task = %(task)s AND name = %(name)s
