-- Tools cut spans differently, so an imported vote goes to the mention that overlaps it best, of those that can take it.
WITH vote AS (
    SELECT row_number() OVER () AS number, v.*
    FROM imported_votes v JOIN documents d ON (d.id, d.text_hash) = (v.document, v.text_hash)
    WHERE v.task = %(task)s AND v.rule = %(name)s
), candidate AS (
    SELECT v.number, m.id AS mention, m.start_char, m.end_char
    FROM vote v JOIN mentions m USING (document)
    WHERE EXISTS (
        SELECT FROM slots s WHERE s.template = v.task AND v.label IN (s.name, 'NIL') AND m.type = ANY(s.mention_types)
    )
    UNION ALL
    SELECT v.number, m.id, m.start_char, m.end_char
    FROM vote v JOIN pair_mentions m USING (document)
    WHERE m.run = %(run)s AND (m.slot, m.filler) = (coalesce(v.slot, m.slot), coalesce(v.filler, m.filler))
), ranked AS (
    SELECT c.mention, v.entity, v.label,
           rank() OVER (PARTITION BY number ORDER BY abs(c.start_char - v.start_char) + abs(c.end_char - v.end_char))
    FROM vote v JOIN candidate c USING (number)
    WHERE c.start_char < v.end_char AND v.start_char < c.end_char
)
SELECT mention, entity, label FROM ranked WHERE rank = 1
