-- The sentences behind a discovered fact, with the cue rules' votes and the features that weighed most.
SELECT c.document, c.start_char, c.end_char, c.before, c.text, c.after, m.probability, '' AS note,
       ARRAY(SELECT unnest(m.rules) || ' votes ' || m.slot) AS votes,
       (
           SELECT json_agg(json_build_array(part, feature, weight))
           FROM (
               SELECT part, feature, weight FROM weights w
               WHERE w.run = %(model)s AND w.feature = ANY(m.features)
               ORDER BY abs(weight) DESC LIMIT 8
           ) heaviest
       ) AS features,
       count(*) OVER () AS total
FROM discovered_evidence e
JOIN relation_mentions m ON m.id = e.mention
JOIN cited_spans c ON (c.origin, c.id, c.rank) = ('discovered', e.fact, e.rank)
WHERE e.fact = %(fact)s
ORDER BY e.rank
LIMIT %(most)s
