-- The sentences behind a discovered fact, with the cue rules' votes and what each feature added to their odds.
WITH learned AS MATERIALIZED (
    SELECT part, feature, weight FROM weights WHERE run = %(model)s AND part = %(part)s
)
SELECT c.document, c.start_char, c.end_char, c.before, c.text, c.after, m.probability, '' AS note,
       ARRAY(SELECT unnest(m.rules) || ' votes ' || m.slot) AS votes,
       (
           SELECT json_agg(json_build_array(part, feature, weight) ORDER BY abs(weight) DESC)
           FROM (
               SELECT part, feature, weight FROM learned WHERE feature = ANY(m.features || '{bias}')
               UNION ALL
               SELECT 'prior', 'the cue rules'' votes', ln(greatest(m.prior, 1e-6) / greatest(1 - m.prior, 1e-6))
           ) weighed
       ) AS features,
       count(*) OVER () AS total
FROM discovered_evidence e
JOIN relation_mentions m ON m.id = e.mention
JOIN cited_spans c ON (c.origin, c.id, c.rank) = ('discovered', e.fact, e.rank)
WHERE e.fact = %(fact)s
ORDER BY e.rank
LIMIT %(most)s
