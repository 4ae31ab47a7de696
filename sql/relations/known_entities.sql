-- Those of these names that some loaded relation is about.
SELECT DISTINCT entity FROM facts WHERE task = 'per/org' AND entity = ANY(%(names)s) ORDER BY entity
