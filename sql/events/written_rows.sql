-- A template's rows as their files gave them, file by file, and whether each is the one in force for its event.
SELECT w.source, w.event, w.delimiter, w.columns, w.headings, w.cells, r.is_current
FROM written_rows w
JOIN records r ON (r.task, r.name, r.source, r.digest) = (%(template)s, w.event, w.source, w.digest)
ORDER BY w.source, w.line, w.event
