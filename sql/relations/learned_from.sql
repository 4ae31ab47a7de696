-- The sources of the facts and documents behind a run's labels.
SELECT r.source FROM labels l JOIN facts f ON f.id = l.fact JOIN records r ON r.id = f.record WHERE l.run = %(run)s
UNION
SELECT d.source FROM relation_mentions m JOIN documents d ON d.id = m.document WHERE m.run = %(run)s
