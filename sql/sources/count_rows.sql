-- How many rows a source has given, current or superseded.
SELECT (SELECT count(*) FROM documents WHERE source = %(source)s)
     + (SELECT count(*) FROM superseded_documents WHERE source = %(source)s)
     + (SELECT count(*) FROM records WHERE source = %(source)s)
     + (SELECT count(*) FROM links WHERE source = %(source)s) AS row_count
