-- The documents worth comparing with each event. The index answers each different query once, however many events
-- ask it. A rare query proposes all that it finds, and a common one only what is dated in the days of the event.
-- Both are equality joins, so events and documents are never crossed.
WITH asked AS (
    SELECT * FROM unnest(%(events)s::text[], %(queries)s::text[], %(first_days)s::date[], %(last_days)s::date[])
        AS asked (event, query, first_day, last_day)
), hit AS MATERIALIZED (
    SELECT query, document, d.date, count(*) OVER (PARTITION BY query) AS documents
    FROM (
        SELECT DISTINCT wanted.query, c.document
        FROM (SELECT DISTINCT query FROM asked) wanted
        JOIN chunks c ON c.words @@ wanted.query::tsquery
    ) found
    JOIN documents d ON d.id = found.document
), asked_by_day AS MATERIALIZED (
    SELECT event, query, first_day + generate_series(0, last_day - first_day) AS date FROM asked
)
SELECT document, array_agg(event ORDER BY event) AS events
FROM (
    SELECT event, document FROM asked JOIN hit USING (query) WHERE documents <= %(rare)s
    UNION
    SELECT event, document FROM asked_by_day JOIN hit USING (query, date)
) proposed
GROUP BY document
ORDER BY document
