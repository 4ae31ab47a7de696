-- The likeliest mentions behind each fill, one for each different sentence.
INSERT INTO evidence (fill, rank, document, start_char, end_char, text, sentence)
SELECT c.fill, c.rank, c.document, c.start_char, c.end_char,
       substr(d.raw, c.start_char + 1, c.end_char - c.start_char), c.sentence
FROM (
    SELECT *, row_number() OVER (PARTITION BY fill ORDER BY probability DESC, document, start_char) AS rank
    FROM (
        SELECT DISTINCT ON (f.id, s.fingerprint)
               f.id AS fill, p.probability, m.document, m.start_char, m.end_char, s.text AS sentence
        FROM fills f
        JOIN predictions p ON (p.run, p.entity, p.slot, p.value) = (f.run, f.event, f.slot, f.value)
        JOIN mentions m ON m.id = p.mention
        JOIN sentences s ON (s.document, s.number) = (m.document, m.sentence)
        WHERE f.run = %(run)s
        ORDER BY f.id, s.fingerprint, p.probability DESC, m.document, m.start_char, m.end_char
    ) cited
) c
JOIN documents d ON d.id = c.document
WHERE c.rank <= %(most)s
