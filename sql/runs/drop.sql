-- Remove one step's runs, and their rows, for one task alone.
DELETE FROM runs WHERE task = %(task)s AND step = %(step)s
