-- Record what a source held when it was loaded.
UPDATE sources SET digest = %(digest)s WHERE id = %(source)s
