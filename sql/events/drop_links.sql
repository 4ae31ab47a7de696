-- Remove links that their file has corrected.
DELETE FROM links
WHERE source = %(source)s AND (event, document) IN (SELECT * FROM unnest(%(events)s::text[], %(documents)s::text[]))
