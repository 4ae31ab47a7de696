-- Distant supervision for dates. Each (entity, filler, date) mention is joined to the dated facts of its pair:
-- a date that meets a known start is Start, one that meets a known end is End, one inside a spell is In, and any
-- other is none. Where the bound that would decide is missing, the label is null and the rule says which it is.
-- A start and an end need not be on one row.
WITH compared AS (
    SELECT m.id AS mention, m.entity, m.slot,
           min(f.id) FILTER (WHERE m.earliest <= f.t2 AND m.latest >= f.t1 AND NOT vague) AS start_fact,
           min(f.id) FILTER (WHERE m.earliest <= f.t4 AND m.latest >= f.t3 AND NOT vague) AS end_fact,
           max(f.t2) FILTER (WHERE f.t2 <= m.latest) AS last_start,
           max(f.t4) FILTER (WHERE f.t4 < m.earliest) AS last_end,
           min(f.t1) FILTER (WHERE f.t1 > m.latest) AS next_start,
           min(f.t3) FILTER (WHERE f.t3 >= m.earliest) AS next_end,
           min(f.id) AS any_fact
    FROM pair_mentions m
    JOIN facts f USING (entity, slot, filler),
    LATERAL (SELECT m.latest - m.earliest > 731 AS vague) span
    WHERE m.run = %(run)s AND f.task = %(task)s AND m.earliest IS NOT NULL AND num_nonnulls(f.t1, f.t2, f.t3, f.t4) > 0
    GROUP BY m.id
), placed AS (
    SELECT *,
           last_start > coalesce(last_end, '-infinity') AS has_begun,
           next_end < coalesce(next_start, 'infinity') AS will_end
    FROM compared
), voted AS (
    SELECT *, CASE
        WHEN start_fact IS NOT NULL AND end_fact IS NOT NULL THEN 'meets_both'
        WHEN start_fact IS NOT NULL THEN 'meets_start'
        WHEN end_fact IS NOT NULL THEN 'meets_end'
        WHEN has_begun AND will_end THEN 'inside'
        WHEN has_begun THEN 'end_unknown'
        WHEN will_end THEN 'start_unknown'
        WHEN last_end IS NOT NULL THEN 'after_end'
        ELSE 'before_start'
    END AS rule
    FROM placed
)
INSERT INTO labels (run, entity, slot, pair_mention, label, rule, fact)
SELECT %(run)s, entity, slot, mention,
       CASE rule
           WHEN 'meets_both' THEN 'Start-And-End'
           WHEN 'meets_start' THEN 'Start'
           WHEN 'meets_end' THEN 'End'
           WHEN 'inside' THEN 'In'
           WHEN 'after_end' THEN 'none'
           WHEN 'before_start' THEN 'none'
       END,
       rule, coalesce(start_fact, end_fact, any_fact)
FROM voted
