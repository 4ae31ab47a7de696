-- The spells of a discovery's facts, by the statements that give each. A fact and its converse may be listed as one.
SELECT DISTINCT ON (slot, mentions, spell) slot, mentions, dating_inputs, t1, t2, t3, t4, dating::text
FROM (
    SELECT d.*, array_agg(e.mention ORDER BY e.mention) AS mentions
    FROM discovered_facts d JOIN discovered_evidence e ON e.fact = d.id
    WHERE d.run = %(run)s
    GROUP BY d.id
) dated
ORDER BY slot, mentions, spell
