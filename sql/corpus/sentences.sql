-- The parsed sentences of these documents, in order.
SELECT * FROM parses WHERE document = ANY(%(ids)s) ORDER BY document, number
