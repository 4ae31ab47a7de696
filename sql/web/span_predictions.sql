-- What the latest runs make of a span.
SELECT p.entity, p.slot, p.value, p.value AS label, p.probability
FROM mentions m JOIN predictions p ON p.mention = m.id JOIN latest_runs r ON r.id = p.run
WHERE (m.document, m.start_char, m.end_char) = (%(document)s, %(start)s, %(end)s)
UNION ALL
SELECT p.entity, p.slot, m.filler, m.filler || ': ' || p.value, p.probability
FROM pair_mentions m JOIN predictions p ON p.pair_mention = m.id JOIN latest_runs r ON r.id = p.run
WHERE (m.document, m.start_char, m.end_char) = (%(document)s, %(start)s, %(end)s)
UNION ALL
SELECT d.entity, d.slot, d.filler, d.filler, m.probability
FROM relation_mentions m JOIN discovered_evidence e ON e.mention = m.id JOIN discovered_facts d ON d.id = e.fact JOIN latest_runs r ON r.id = d.run
WHERE (m.document, m.filler_start, m.filler_end) = (%(document)s, %(start)s, %(end)s)
ORDER BY probability DESC
LIMIT 12
