-- Remove a source's earlier versions of these records.
DELETE FROM records WHERE task = %(task)s AND name = ANY(%(names)s) AND source = %(source)s
