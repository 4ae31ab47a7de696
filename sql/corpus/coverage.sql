-- How much of the corpus has been annotated.
SELECT (SELECT count(*) FROM documents) AS documents, (SELECT count(*) FROM annotations) AS annotated
