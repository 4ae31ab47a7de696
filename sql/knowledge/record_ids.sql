-- The ids of a source's records.
SELECT id FROM records WHERE task = %(task)s AND name = ANY(%(names)s) AND source = %(source)s
