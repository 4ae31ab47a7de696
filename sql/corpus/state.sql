-- Changes whenever a document is added, replaced or removed: a replaced document gets a new serial number.
SELECT count(*) AS documents, max(serial) AS newest FROM documents
