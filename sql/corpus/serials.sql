-- These documents' serial numbers. A replaced document gets a new one.
SELECT id, serial FROM documents WHERE id = ANY(%(ids)s)
