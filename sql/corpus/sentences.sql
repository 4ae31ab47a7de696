-- The parsed sentences of these documents, in order.
SELECT * FROM sentences WHERE document = ANY(%(ids)s) ORDER BY document, number
