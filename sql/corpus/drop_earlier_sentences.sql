-- Remove the sentences that have made way, and the mentions that are left in them.
DELETE FROM parses WHERE document = ANY(%(ids)s) AND number < 0
